// A map reduced to its subgoals: the cells at the corners of walls, where a shortest route may have
// to turn (Uras, Koenig and Hernández, 2013).
//
// Two cells are joined by an edge if a canonical route between them passes no subgoal. Any shortest
// route can be made of such edges. They are not stored, but found by jumping, in 6.5 bits a cell.
// The graph has its own copy of the open cells, so it stays as it is when the map changes.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/jps/jump_lines.hpp"
#include "grid/lengths.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

class SubgoalGraph {
 public:
  // Nothing if the meter stopped. The subgoals are the open cells that are not `passable`: see JumpLines::always_passed().
  static std::optional<SubgoalGraph> build(const BitGrid& open, const BitGrid& passable, const Rules& rules,
                                           Meter& meter);

  [[nodiscard]] const BitGrid& open() const { return open_; }
  [[nodiscard]] const BitGrid& subgoals() const { return subgoals_; }
  [[nodiscard]] Diagonals diagonals() const { return diagonals_; }
  [[nodiscard]] const Lengths& lengths() const { return lengths_; }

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

  static Work work_of_finding(std::size_t neighbours) { return 200 + 40 * Work{neighbours}; }

  // Cells in sight of each other may have no subgoal between them.
  [[nodiscard]] bool are_in_sight(Cell from, Cell to) const { return is_canonically_clear(open_, diagonals_, from, to); }

  // The route through cells that each have an edge to the next, or are the same. It keeps its heading where it can.
  [[nodiscard]] Waypoints follow_edges(std::span<const Cell> cells) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  SubgoalGraph(const BitGrid& open, JumpLines lines, const Rules& rules);

  void follow_edge(Waypoints& route, Cell to) const;

  template <int Fan>
  void find_in_fan(Cell from, const std::array<int, straight_steps>& free, std::vector<Cell>& neighbours) const;

  BitGrid open_;
  Diagonals diagonals_;
  Lengths lengths_;
  JumpLines lines_;  // They stop at every subgoal.
  BitGrid subgoals_;
  std::vector<std::uint32_t> subgoals_before_;  // For each word.
  std::vector<Cell> cells_;
};

}  // namespace fewest::grid
