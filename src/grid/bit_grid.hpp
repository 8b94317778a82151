// One bit a cell, row by row, inside a frame of zero bits.
//
// Rows are whole words with at least one spare bit, and there are spare rows above and below. So
// a cell's eight neighbours, a word at any cell, and a 16x16 tile over the edge can all be read
// without a bounds check. Every array with an element for each cell uses the same indexes.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include <fewest/detail/meter.hpp>
#include <fewest/grid/map.hpp>

#include "support/bits.hpp"
#include "support/pacer.hpp"

namespace fewest::grid {

using fewest::detail::Meter;

using CellIndex = std::int32_t;  // Map's limits keep every index below 2^31.

// Where each cell of a map lies in an array.
struct Layout {
  static constexpr int rows_above = 2;   // One for a neighbour, and one for a word read backwards from there.
  static constexpr int rows_below = 16;  // For a tile of the sweep that begins in the last row.

  Layout() = default;
  Layout(int height, int width) : rows(height), cols(width), stride((width / 64 + 1) * 64) {}

  int rows = 0;
  int cols = 0;
  CellIndex stride = 64;  // From a cell to the one below it.

  // The length of an array for this layout, the frame included; and the cells of the map alone.
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rows + rows_above + rows_below) * stride; }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(rows) * cols; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  [[nodiscard]] CellIndex index(Cell cell) const { return (cell.row + rows_above) * stride + cell.col; }
  [[nodiscard]] Cell cell(CellIndex index) const { return {index / stride - rows_above, index % stride}; }
  bool operator==(const Layout&) const = default;
};

class BitGrid : public Layout {
 public:
  BitGrid() : BitGrid(0, 0) {}
  BitGrid(int height, int width) : Layout(height, width), words_(size() / 64) {}  // All zero.

  [[nodiscard]] bool operator[](CellIndex at) const {
    assert(at >= 0 && static_cast<std::size_t>(at) < size());
    return support::test_bit(words_.data(), static_cast<std::uint32_t>(at));
  }
  [[nodiscard]] bool at(Cell cell) const { return contains(cell) && (*this)[index(cell)]; }

  void set(CellIndex at, bool value) {
    assert(!value || contains(cell(at)));  // The frame stays zero.
    (value ? support::set_bit : support::clear_bit)(words_.data(), static_cast<std::size_t>(at));
  }
  void set(Cell cell, bool value) { set(index(cell), value); }

  // Sets or clears the columns [first, last) of a row.
  void fill(int row, int first, int last, bool value) {
    assert(row >= 0 && row < rows && first >= 0 && last <= cols);
    const std::span<std::uint64_t> line = words(row);
    for (int word = first / 64; word * 64 < last; ++word) {
      std::uint64_t mask = ~std::uint64_t{0} << std::max(first - word * 64, 0);
      if (last - word * 64 < 64) mask &= support::low_bits(last % 64);
      line[word] = value ? line[word] | mask : line[word] & ~mask;
    }
  }

  [[nodiscard]] std::size_t row_words() const { return static_cast<std::size_t>(stride / 64); }

  // A row, or one of the frame's. Writers must leave the spare bits zero.
  [[nodiscard]] std::span<std::uint64_t> words(int row) { return {&words_[index({row, 0}) / 64], row_words()}; }
  [[nodiscard]] std::span<const std::uint64_t> words(int row) const {
    return {&words_[index({row, 0}) / 64], row_words()};
  }
  [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }
  [[nodiscard]] std::span<std::uint64_t> words() { return words_; }

  // At least 57 cells from `at` onwards, the first in bit 0.
  [[nodiscard]] std::uint64_t from(CellIndex at) const { return load(static_cast<std::uint32_t>(at) / 8) >> (at & 7); }

  // At least 57 cells from `at` backwards, the first in bit 63.
  [[nodiscard]] std::uint64_t up_to(CellIndex at) const {
    const int later_cells_in_byte = ~at & 7;
    return load(static_cast<std::uint32_t>(at) / 8 - 7) << later_cells_in_byte;
  }

  bool operator==(const BitGrid&) const = default;

 private:
  static_assert(std::endian::native == std::endian::little);

  [[nodiscard]] std::uint64_t load(std::size_t byte) const {
    assert(byte + sizeof(std::uint64_t) <= size() / 8);
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(words_.data()) + byte, sizeof word);
    return word;
  }

  std::vector<std::uint64_t> words_;
};

// A word of a row with each bit replaced by that of the cell to its left, or to its right. The words
// on either side are read too, which the frame allows for every row of the map.
inline std::uint64_t left_neighbours(const std::uint64_t* word) { return (word[0] << 1) | (word[-1] >> 63); }
inline std::uint64_t right_neighbours(const std::uint64_t* word) { return (word[0] >> 1) | (word[1] << 63); }

// The grid with its rows and columns exchanged. Nothing if the meter stopped.
std::optional<BitGrid> transposed(const BitGrid& grid, Meter& meter);

// Calls `visit(row)` for each row, from the top. False if the meter stopped first.
[[nodiscard]] bool for_each_row(const Layout& layout, Meter& meter, auto visit) {
  support::Pacer pacer(meter);
  for (int row = 0; row < layout.rows; ++row) {
    if (!pacer.proceed(static_cast<std::size_t>(layout.stride))) return false;
    visit(row);
  }
  return true;
}

// The same for `visit(word)`, with a pointer to each word of those rows.
[[nodiscard]] bool for_each_word(const BitGrid& grid, Meter& meter, auto visit) {
  return for_each_row(grid, meter, [&](int row) {
    for (const std::uint64_t& word : grid.words(row)) visit(&word);
  });
}

}  // namespace fewest::grid
