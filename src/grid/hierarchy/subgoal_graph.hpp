// A map reduced to its subgoals: the cells at the corners of walls, where a shortest route may have
// to turn (Uras, Koenig and Hernández, 2013).
//
// Two cells are joined by an edge if a canonical route between them passes no subgoal. Any shortest
// route can be made of such edges. They are not stored, but found by jumping, in 2 bytes a cell.
// The graph has its own copy of the open cells, so it stays as it is when the map changes.
#pragma once

#include <algorithm>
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
  // Nothing if the meter stopped. The subgoals are the open cells that are not `passable`: see
  // JumpLines::always_passed().
  static std::optional<SubgoalGraph> build(const BitGrid& open, const BitGrid& passable, const Rules& rules,
                                           Meter& meter);

  [[nodiscard]] const BitGrid& open() const { return open_; }
  [[nodiscard]] const BitGrid& subgoals() const { return subgoals_.cells; }
  [[nodiscard]] Diagonals diagonals() const { return diagonals_; }
  [[nodiscard]] const Lengths& lengths() const { return lengths_; }

  // Subgoals are numbered in reading order.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] bool contains(Cell cell) const { return subgoals_.contains(cell); }
  [[nodiscard]] std::uint32_t number_of(Cell cell) const {
    assert(contains(cell));
    const auto at = static_cast<std::uint32_t>(open_.index(cell));
    const std::uint64_t earlier_in_word = subgoals_.cells.words()[at / 64] & support::low_bits(at % 64);
    return subgoals_before_[at / 64] + support::count_bits(earlier_in_word);
  }

  // Puts in `neighbours` the subgoals that an open cell has an edge to.
  void find_neighbours(Cell from, std::vector<Cell>& neighbours) const { scan(from, subgoals_, subgoals_, neighbours); }

  // The same for the end of a route, which needs far fewer. A route that heads straight at a corner cannot bend
  // round it, so only the corners to either side count, and the scan looks through the others.
  void find_first_turns(Cell from, std::vector<Cell>& neighbours) const {
    if (cuts_corners(diagonals_)) return find_neighbours(from, neighbours);
    scan(from, beside_falling_, beside_rising_, neighbours);
  }

  static Work work_of_finding(std::size_t neighbours) { return 200 + 40 * Work{neighbours}; }

  // Cells in sight of each other may have no subgoal between them.
  [[nodiscard]] bool are_in_sight(Cell from, Cell to) const {
    return is_canonically_clear(open_, diagonals_, from, to);
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  // Some of the subgoals, with lines that stop at them.
  struct Stops {
    BitGrid cells;
    JumpLines lines;

    [[nodiscard]] bool contains(Cell cell) const { return cells[cells.index(cell)]; }
  };

  SubgoalGraph(const BitGrid& open, const Rules& rules);

  bool find_stops(Stops& stops, Meter& meter, auto cells_in_word) const;

  // `falling` are the stops towards the south-east and the north-west, and `rising` those of the other two quadrants.
  void scan(Cell from, const Stops& falling, const Stops& rising, std::vector<Cell>& neighbours) const;
  template <int Side>
  static void look_aside(Cell at, const Stops& stops, bool narrows, int& reach, std::vector<Cell>& neighbours);
  template <int Quadrant, bool HasDiagonals>
  void scan_quadrant(Cell from, const Stops& stops, std::vector<Cell>& neighbours) const;

  BitGrid open_;
  Diagonals diagonals_;
  Lengths lengths_;
  Stops subgoals_;
  Stops beside_falling_, beside_rising_;        // With a wall's corner to the side of that diagonal.
  std::vector<std::uint32_t> subgoals_before_;  // For each word.
  std::vector<Cell> cells_;
};

}  // namespace fewest::grid
