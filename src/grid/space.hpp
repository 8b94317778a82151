// A map as a state space for the generic engine: the reference for the tuned searches, and what the
// textbook output, the comparison and the pictures run on.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "grid/ground.hpp"
#include "grid/steps.hpp"

namespace fewest::grid {

class Space {
 public:
  using State = Cell;
  using Cost = double;
  static constexpr bool undirected = true;  // As to which moves exist; bidirectional search ignores costs.

  // The diagonal's cost is cut to 36 binary places, so that equal routes have equal sums.
  Space(const Ground& ground, std::span<const Cell> goals)
      : ground_(ground),
        goals_(goals.begin(), goals.end()),
        diagonal_(ground.diagonals == Diagonals::none ? 2 : std::round(ground.diagonal_cost * 0x1p36) * 0x1p-36) {
    std::ranges::sort(goals_);
  }

  // Right, down, left, up, and then the diagonals.
  void successors(Cell cell, auto emit) const {
    const BitGrid& open = ground_.open;
    for (int way = 0; way < step_count(ground_.diagonals); ++way) {
      if (!can_step(open, ground_.diagonals, open.index(cell), steps[way])) continue;
      const Cell next = cell + steps[way];
      emit(next, (way < straight_steps ? 1 : diagonal_) *
                     (ground_.weights != nullptr ? ground_.weights[open.index(next)] : 1));
    }
  }

  [[nodiscard]] bool is_goal(Cell cell) const { return std::ranges::binary_search(goals_, cell); }

  // The cost across the cheapest open ground to the nearest goal.
  [[nodiscard]] double estimate(Cell cell) const {
    double least = goals_.empty() ? 0 : std::numeric_limits<double>::infinity();
    for (const Cell goal : goals_) {
      const Span span(cell, goal);
      least = std::min(least, span.straight + span.diagonal * diagonal_);
    }
    return least * ground_.least_weight;
  }

  [[nodiscard]] std::uint64_t size() const { return ground_.open.size(); }
  [[nodiscard]] std::uint64_t rank(Cell cell) const { return static_cast<std::uint64_t>(ground_.open.index(cell)); }
  [[nodiscard]] Cell unrank(std::uint64_t rank) const { return ground_.open.cell(static_cast<Index>(rank)); }

 private:
  Ground ground_;
  std::vector<Cell> goals_;
  double diagonal_;
};

}  // namespace fewest::grid
