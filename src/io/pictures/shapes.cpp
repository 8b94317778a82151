#include "io/pictures/shapes.hpp"

#include <unordered_map>
#include <unordered_set>

#include "grid/clearance/clearance.hpp"

namespace fewest::io {

using grid::Cell;

Pixels inverse_of(Pixels pixels) {
  Pixels whole_row(1, pixels.cols);
  whole_row.fill(0, 0, pixels.cols, true);
  for (int row = 0; row < pixels.rows; ++row)
    std::ranges::transform(pixels.words(row), whole_row.words(0), pixels.words(row).begin(), std::bit_xor{});
  return pixels;
}

Pixels both(Pixels a, const Pixels& b) {
  std::ranges::transform(a.words(), b.words(), a.words().begin(), std::bit_and{});
  return a;
}

Pixels either(Pixels a, const Pixels& b) {
  std::ranges::transform(a.words(), b.words(), a.words().begin(), std::bit_or{});
  return a;
}

const Options unlimited;

Pixels shrunk(const Pixels& pixels, double radius) {
  grid::Meter meter(unlimited);
  return grid::clear_cells(pixels, radius, meter).value();
}

grid::Regions regions_of(const Pixels& pixels, grid::Diagonals diagonals) {
  grid::Meter meter(unlimited);
  return grid::Regions::build(pixels, diagonals, meter).value();
}

Pixels grown(const Pixels& pixels, double radius) { return inverse_of(shrunk(inverse_of(pixels), radius)); }

Pixels window_of(const Pixels& pixels, Cell origin, int rows, int cols) {
  Pixels window(rows, cols);
  for (Cell cell; cell.row < rows; ++cell.row)
    for (cell.col = 0; cell.col < cols; ++cell.col)
      if (pixels.at(grid::operator+(cell, origin))) window.set(cell, true);
  return window;
}

double count_of(const Pixels& pixels) {
  std::uint64_t count = 0;
  for (const std::uint64_t word : pixels.words()) count += support::count_bits(word);
  return static_cast<double>(count);
}

Box box_of(const Pixels& pixels) {
  Box box;
  for (int row = 0; row < pixels.rows; ++row) {
    int left = 0;
    for (const std::uint64_t word : pixels.words(row)) {
      if (word != 0) {
        box.add({row, left + std::countr_zero(word)});
        box.add({row, left + 63 - std::countl_zero(word)});
      }
      left += 64;
    }
  }
  return box;
}

Cell nearest_in(const Pixels& pixels, Cell place, const Box& within) {
  std::pair<double, Cell> best{std::numeric_limits<double>::infinity(), place};
  for (Cell cell = within.low; cell.row <= within.high.row; ++cell.row) {
    const double down = cell.row - place.row;
    for (cell.col = within.low.col; cell.col <= within.high.col && down * down < best.first; ++cell.col)
      if (const double across = cell.col - place.col; pixels.at(cell))
        best = std::min(best, {down * down + across * across, cell});
  }
  return best.second;
}

Pieces::Pieces(const Pixels& pixels, bool joined_at_corners)
    : layout_(pixels),
      regions_(regions_of(pixels, joined_at_corners ? grid::Diagonals::squeeze : grid::Diagonals::none)) {
  std::unordered_map<std::uint32_t, std::size_t> places;
  grid::Meter meter(unlimited);
  std::ignore = regions_.for_each_run(meter, [&](Cell first, int last_col, std::uint32_t label) {
    const auto [place, is_new] = places.try_emplace(label, all.size());
    if (is_new) all.push_back({.box = {}, .label = label});
    Piece& piece = all[place->second];
    piece.box.add(first);
    piece.box.add({first.row, last_col});
    const double length = last_col - first.col + 1;
    piece.pixels += length;
    piece.row_sum += length * first.row;
    piece.col_sum += length * (first.col + last_col) / 2;
  });
  std::ranges::sort(all, {}, [](const Piece& piece) { return std::pair{-piece.pixels, piece.label}; });
}

Pixels Pieces::where(const std::function<bool(const Piece&)>& wanted) const {
  std::unordered_set<std::uint32_t> labels;
  for (const Piece& piece : all)
    if (wanted(piece)) labels.insert(piece.label);
  Pixels pixels(layout_.rows, layout_.cols);
  grid::Meter meter(unlimited);
  std::ignore = regions_.for_each_run(meter, [&](Cell first, int last_col, std::uint32_t label) {
    if (labels.contains(label)) pixels.fill(first.row, first.col, last_col + 1, true);
  });
  return pixels;
}

Cell Pieces::middle_of(const Piece& piece) const {
  return nearest_in(where([&](const Piece& other) { return other.label == piece.label; }), piece.box.centre(),
                    piece.box);
}

}  // namespace fewest::io
