// A map reduced to its subgoals: the cells at the corners of walls, where a shortest route may have
// to turn (Uras, Koenig and Hernández, 2013).
//
// Two cells are joined by an edge if a canonical route between them passes no subgoal. Any shortest
// route can be made of such edges. They are not stored, but found by jumping, in 5.5 bits a cell.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <vector>

#include "grid/jps/jump_lines.hpp"

namespace fewest::grid {

class SubgoalGraph {
 public:
  // Nothing if the meter stopped. `open` must stay as it is while the graph is in use.
  static std::optional<SubgoalGraph> build(const BitGrid& open, const JumpLines& lines, Diagonals diagonals,
                                           Meter& meter);

  // Subgoals are numbered in reading order.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] bool contains(Cell cell) const { return subgoals_[subgoals_.index(cell)]; }
  [[nodiscard]] std::uint32_t number_of(Cell cell) const {
    assert(contains(cell));
    const auto at = static_cast<std::uint32_t>(subgoals_.index(cell));
    const std::uint64_t earlier_in_word = subgoals_.words()[at / 64] & support::low_bits(at % 64);
    return subgoals_before_[at / 64] + support::count_bits(earlier_in_word);
  }

  // Puts in `neighbours` the subgoals that an open cell has an edge to.
  void find_neighbours(Cell from, std::vector<Cell>& neighbours) const;

  // Extends a route along an edge, in either direction, keeping its heading if it can.
  void follow_edge(Waypoints& route, Cell to) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  SubgoalGraph(const BitGrid& open, JumpLines lines, Diagonals diagonals);

  template <int Fan>
  void find_in_fan(Cell from, const std::array<int, straight_steps>& free, std::vector<Cell>& neighbours) const;

  const BitGrid& open_;
  Diagonals diagonals_;
  JumpLines lines_;  // They stop at every subgoal.
  BitGrid subgoals_;
  std::vector<std::uint32_t> subgoals_before_;  // For each word.
  std::vector<Cell> cells_;
};

}  // namespace fewest::grid
