#include "grid/snap.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "grid/areas.hpp"
#include "grid/lower_envelope.hpp"

namespace fewest::grid {
namespace {

// Calls `offer(col)` with the nearest open column on each side of `col`, itself included, in the words that
// hold the columns from `first` to `last`.
void offer_nearest_in_row(std::span<const std::uint64_t> row, int col, int first, int last, auto offer) {
  const std::uint64_t from_col_on = ~support::low_bits(col % 64);
  for (int word = col / 64; word >= first / 64; --word) {
    if (const std::uint64_t cells = word == col / 64 ? row[word] & ~from_col_on : row[word]; cells != 0) {
      offer(word * 64 + 63 - std::countl_zero(cells));
      break;
    }
  }
  for (int word = col / 64; word <= last / 64; ++word) {
    if (const std::uint64_t cells = word == col / 64 ? row[word] & from_col_on : row[word]; cells != 0) {
      offer(word * 64 + std::countr_zero(cells));
      break;
    }
  }
}

}  // namespace

// It looks in a square that doubles, until that holds the whole disc out to the best cell.
std::optional<Cell> nearest_open(const BitGrid& open, Spot spot) {
  const Cell cell{std::min(cell_entered(spot.y, 1), open.rows - 1), std::min(cell_entered(spot.x, 1), open.cols - 1)};
  constexpr std::int64_t none = std::numeric_limits<std::int64_t>::max();
  std::pair<std::int64_t, Cell> best{none, {}};  // By squared distance, and then in reading order.
  for (int reach = 2;; reach *= 2) {
    const CellRect square = with_margin({cell, 1, 1}, reach, open);
    for (int row = square.corner.row; row < square.corner.row + square.rows; ++row) {
      offer_nearest_in_row(
          open.words(row), cell.col, square.corner.col, square.corner.col + square.cols - 1,
          [&](int col) { best = std::min(best, {squared_distance(centre_of({row, col}), spot), {row, col}}); });
    }
    const bool is_whole_map = square.rows == open.rows && square.cols == open.cols;
    if (best.first <= square_of(std::int64_t{reach} * spots_per_cell) || is_whole_map) break;
  }
  return best.first != none ? std::optional(best.second) : std::nullopt;
}

}  // namespace fewest::grid
