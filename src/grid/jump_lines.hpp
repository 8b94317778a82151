// For each straight direction, a bit for each cell that a jump passes without stopping: 56 cells
// are scanned at a time (Harabor and Grastien, 2014). Columns are kept transposed, as rows.
#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "grid/steps.hpp"

namespace fewest::grid {

inline constexpr int east = 0, south = 1, west = 2, north = 3;  // Indexes into `steps`.

BitGrid transposed(const BitGrid& grid);

class JumpLines {
 public:
  // Jumps stop at walls, and where a shortest route may have to turn.
  JumpLines(const BitGrid& open, Diagonals diagonals);

  // Jumps stop wherever `passable` is clear, in every direction.
  explicit JumpLines(const BitGrid& passable);

  // About how many cells a jump in some direction stops at, without building anything.
  static std::size_t count_turns(const BitGrid& open, Diagonals diagonals);

  // The open cells that no jump stops at.
  [[nodiscard]] BitGrid always_passed() const;

  // After a cell of `open` has changed.
  void update(const BitGrid& open, Cell cell);

  // The number of steps from a cell to the next stop.
  [[nodiscard, gnu::always_inline]] int jump(Cell from, int way) const {
    const BitGrid& line = passed_[way];
    const Index start = line.index(way % 2 == 0 ? from : Cell{from.col, from.row});
    constexpr std::uint64_t valid = (std::uint64_t{1} << 56) - 1;
    if (way < west) {
      for (Index at = start + 1;; at += 56)
        if (const std::uint64_t stops = ~line.from(at) & valid; stops != 0) return at - start + std::countr_zero(stops);
    }
    for (Index at = start - 1;; at -= 56)
      if (const std::uint64_t stops = ~line.up_to(at) & valid << 8; stops != 0)
        return start - at + std::countl_zero(stops);
  }

 private:
  void refresh(const BitGrid& lines, int way, std::size_t first_word, std::size_t last_word);

  Diagonals diagonals_ = Diagonals::none;
  BitGrid columns_;  // The open cells, transposed.
  std::array<BitGrid, 4> passed_;
};

}  // namespace fewest::grid
