#include "core/arrays.hpp"

#include <fmt/core.h>

#include <cmath>

#include <fewest/search/error.hpp>

#include "support/words.hpp"

namespace fewest::python {
namespace {

template <class Number>
nb::object rows_and_cols_of(auto places) {
  std::vector<Number> numbers;
  numbers.reserve(2 * places.size());
  for (const auto& place : places) {
    numbers.push_back(place.row);
    numbers.push_back(place.col);
  }
  return array_of(std::move(numbers), {places.size(), 2});
}

}  // namespace

void require_map_size(std::int64_t rows, std::int64_t cols) {
  using grid::Map;
  if (rows <= Map::max_side && cols <= Map::max_side && rows * cols <= Map::max_cells) return;
  throw Error(ErrorCode::too_large,
              fmt::format("a {}x{} array is too large for a map: the limits are {} cells, and {} on a side", rows, cols,
                          support::grouped(Map::max_cells), support::grouped(Map::max_side)));
}

void refuse_type_of_array() { throw Error("the array must hold real numbers"); }

template <>
grid::Position place_at(double row, double col) {
  constexpr double beyond_every_map = 1e9;  // It fits an int.
  if (std::abs(row) < beyond_every_map && std::abs(col) < beyond_every_map) return {row, col};
  throw Error(ErrorCode::outside_map, fmt::format("row {}, column {} is outside the map", row, col));
}

template <>
grid::Cell place_at(double row, double col) {
  const grid::Position position = place_at<grid::Position>(row, col);
  const grid::Cell cell{static_cast<int>(row), static_cast<int>(col)};
  if (position == grid::Position(cell)) return cell;
  throw Error(fmt::format("a cell is two whole numbers, (row, col), and not ({}, {})", row, col));
}

void require_on_map(grid::Cell cell, int rows, int cols) {
  if (cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols) return;
  throw Error(ErrorCode::outside_map,
              fmt::format("the cell at row {}, column {} is outside the map, which has {} and {}", cell.row, cell.col,
                          support::counted(rows, "row"), support::counted(cols, "column")));
}

// To NumPy, nanobind's 64-bit integer is `long long`, which it prints as a type of its own.
nb::object array_of(std::span<const grid::Cell> cells) {
  return call_python_with(rows_and_cols_of<std::ptrdiff_t>(cells).attr("view"), "intp");
}

nb::object array_of(std::span<const grid::Position> positions) { return rows_and_cols_of<double>(positions); }

}  // namespace fewest::python
