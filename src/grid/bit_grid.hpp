// One bit a cell, row by row, inside a frame of zero bits.
//
// Rows are whole words with at least one spare bit, and there are spare rows above and below. So
// a cell's eight neighbours, a word at any cell, and a 16x16 tile over the edge can all be read
// without a bounds check. Every array with an element for each cell uses the same indexes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <fewest/grid/map.hpp>

#include "support/bits.hpp"

namespace fewest::grid {

using Index = std::int32_t;  // Map's limits keep every index below 2^31.

struct Layout {
  static constexpr int rows_above = 2;
  static constexpr int rows_below = 16;

  Layout() = default;
  Layout(int height, int width) : rows(height), cols(width), stride((width / 64 + 1) * 64) {}

  int rows = 0;
  int cols = 0;
  Index stride = 64;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rows + rows_above + rows_below) * stride; }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(rows) * cols; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
  [[nodiscard]] Index index(Cell cell) const { return (cell.row + rows_above) * stride + cell.col; }
  [[nodiscard]] Cell cell(Index index) const { return {index / stride - rows_above, index % stride}; }
  bool operator==(const Layout&) const = default;
};

class BitGrid : public Layout {
 public:
  BitGrid() : BitGrid(0, 0) {}
  BitGrid(int height, int width) : Layout(height, width), words_(size() / 64) {}  // All zero.

  [[nodiscard]] bool operator[](Index at) const {
    return support::test_bit(words_.data(), static_cast<std::uint32_t>(at));
  }
  [[nodiscard]] bool at(Cell cell) const { return contains(cell) && (*this)[index(cell)]; }

  void set(Index at, bool value) {
    (value ? support::set_bit : support::clear_bit)(words_.data(), static_cast<std::size_t>(at));
  }
  void set(Cell cell, bool value) { set(index(cell), value); }

  // Sets or clears the columns [first, last) of a row.
  void fill(int row, int first, int last, bool value) {
    const std::span<std::uint64_t> line = words(row);
    for (int word = first / 64; word * 64 < last; ++word) {
      std::uint64_t mask = ~std::uint64_t{0} << std::max(first - word * 64, 0);
      if (last - word * 64 < 64) mask &= (std::uint64_t{1} << last % 64) - 1;
      line[word] = value ? line[word] | mask : line[word] & ~mask;
    }
  }

  // A row, or one of the frame's. Writers must leave the spare bits zero.
  [[nodiscard]] std::span<std::uint64_t> words(int row) { return {&words_[index({row, 0}) / 64], row_words()}; }
  [[nodiscard]] std::span<const std::uint64_t> words(int row) const {
    return {&words_[index({row, 0}) / 64], row_words()};
  }
  [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }
  [[nodiscard]] std::span<std::uint64_t> words() { return words_; }

  // At least 57 cells from `at` onwards, the first in bit 0.
  [[nodiscard]] std::uint64_t from(Index at) const { return load(static_cast<std::uint32_t>(at) / 8) >> (at & 7); }

  // At least 57 cells from `at` backwards, the first in bit 63.
  [[nodiscard]] std::uint64_t up_to(Index at) const {
    return load(static_cast<std::uint32_t>(at) / 8 - 7) << (~at & 7);
  }

  bool operator==(const BitGrid&) const = default;

 private:
  static_assert(std::endian::native == std::endian::little);

  [[nodiscard]] std::size_t row_words() const { return static_cast<std::size_t>(stride / 64); }

  [[nodiscard]] std::uint64_t load(std::size_t byte) const {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(words_.data()) + byte, sizeof word);
    return word;
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace fewest::grid
