// Block-based jumping (Harabor and Grastien, 2014). For each straight direction there is a bit for
// each cell that a jump passes without stopping, so that a jump scans 56 cells at a time. Columns are
// kept transposed, as rows. It takes 2 bits a cell without diagonals, and 5 with them.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <optional>

#include "grid/jps/canonical.hpp"
#include "platform/compiler.hpp"

namespace fewest::grid {

// Each function that takes a meter gives nothing if the meter stopped.
class JumpLines {
 public:
  // Jumps stop at walls and at jump points, where a shortest route may have to turn; and at any extra stops.
  static std::optional<JumpLines> build(const BitGrid& open, Diagonals diagonals, Meter& meter,
                                        BitGrid extra_stops = {});

  // Jumps stop wherever `passable` is clear, in every direction.
  static std::optional<JumpLines> passing(const BitGrid& passable, Meter& meter);

  // About how many jump points the map has, without building anything.
  static std::optional<std::size_t> count_jump_points(const BitGrid& open, Diagonals diagonals, Meter& meter);

  // The open cells that no jump stops at.
  [[nodiscard]] std::optional<BitGrid> always_passed(Meter& meter) const;

  [[nodiscard]] const BitGrid& extra_stops() const { return extra_stops_; }
  void set_extra_stop(Cell cell, bool is_stop);

  // To be called after a cell of `open`, or the extra stops among it and its neighbours, have changed.
  void update(const BitGrid& open, Cell cell);

  // The number of steps from a cell to the next stop. The grid's frame stops every jump.
  [[nodiscard]] FEWEST_ALWAYS_INLINE int jump(Cell from, int direction) const {
    const BitGrid& line = passed_[direction];
    const Cell along = is_horizontal(direction) ? from : Cell{from.col, from.row};
    assert(line.contains(along));
    const CellIndex start = line.index(along);
    constexpr int scanned = 56;  // The whole bytes among the 57 cells that one read is sure to give.
    constexpr std::uint64_t first_cells = support::low_bits(scanned);
    constexpr std::uint64_t last_cells = first_cells << (64 - scanned);
    if (is_forward(direction)) {
      for (CellIndex at = start + 1;; at += scanned)
        if (const std::uint64_t stops = ~line.from(at) & first_cells) return at - start + std::countr_zero(stops);
    }
    for (CellIndex at = start - 1;; at -= scanned)
      if (const std::uint64_t stops = ~line.up_to(at) & last_cells) return start - at + std::countl_zero(stops);
  }

 private:
  static constexpr bool is_horizontal(int direction) { return direction % 2 == 0; }
  static constexpr bool is_forward(int direction) { return direction < west; }  // Towards higher indexes.

  void refresh(const BitGrid& lines, int direction, const std::uint64_t* word);

  Diagonals diagonals_ = Diagonals::none;
  BitGrid columns_;                           // The open cells, transposed.
  BitGrid extra_stops_, extra_stop_columns_;  // Without cells, if there are none.
  std::array<BitGrid, straight_steps> passed_;
};

}  // namespace fewest::grid
