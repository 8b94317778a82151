// Finds a map's corners 64 at a time, on the line above each row of its bits.
#pragma once

#include <bit>
#include <cstdint>

#include "grid/any_angle/corner.hpp"
#include "support/bits.hpp"

namespace fewest::grid {

// A bit for each cell of a word that has a corner at its top left: there, three cells of four are open.
inline std::uint64_t corner_bits(const std::uint64_t* above, const std::uint64_t* below) {
  const std::uint64_t above_left = left_neighbours(above), below_left = left_neighbours(below);
  return (above_left & *above & (below_left ^ *below)) | (below_left & *below & (above_left ^ *above));
}

// Calls `visit(corner)` for each on the line above a row, from the left.
void for_each_corner_above(const BitGrid& open, int row, auto visit) {
  for (std::size_t word = 0; word < open.row_words(); ++word) {
    const std::uint64_t* const above = &open.words(row - 1)[word];
    const std::uint64_t* const below = &open.words(row)[word];
    const std::uint64_t above_left = left_neighbours(above), below_left = left_neighbours(below);
    support::for_each_bit(corner_bits(above, below), [&](int bit) {
      const auto are_open = [&](std::uint64_t cells) { return (cells >> bit & 1) != 0 ? 1 : -1; };
      visit(Corner({row, static_cast<int>(word) * 64 + bit},
                   {are_open(above_left & *above), are_open(above_left & below_left)}));
    });
  }
}

// Roughly the corners in an area of the map: it counts whole words, and takes the area's share of them.
inline double corners_in(const BitGrid& open, CellRect area) {
  const int first_word = area.corner.col / 64, end_word = (area.corner.col + area.cols + 63) / 64;
  std::uint64_t corners = 0;
  for (int row = std::max(area.corner.row, 1); row < area.corner.row + area.rows; ++row)
    for (int word = first_word; word < end_word; ++word)
      corners += static_cast<unsigned>(std::popcount(corner_bits(&open.words(row - 1)[word], &open.words(row)[word])));
  return static_cast<double>(corners) * area.cols / (std::min(end_word * 64, open.cols) - first_word * 64);
}

}  // namespace fewest::grid
