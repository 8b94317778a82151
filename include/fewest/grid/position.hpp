#pragma once

#include <compare>
#include <concepts>

#include <fewest/grid/map.hpp>

namespace fewest::grid {

/// Any point of a map, in cells. Whole numbers are a cell's centre, so {2.5, 3.5} is a corner of four cells,
/// and the map reaches from -0.5 to its size less 0.5.
struct Position {
  /// A position that is given to the library is rounded to the nearest multiple of this, and upwards from halfway.
  static constexpr double grain = 1.0 / 256;

  double row = 0;
  double col = 0;

  constexpr Position() = default;

  template <std::convertible_to<double> Row, std::convertible_to<double> Col>
  constexpr Position(Row down, Col across) : row(static_cast<double>(down)), col(static_cast<double>(across)) {}

  // NOLINTNEXTLINE(google-explicit-constructor): a cell stands for its centre.
  constexpr Position(std::same_as<Cell> auto cell) : row(cell.row), col(cell.col) {}

  auto operator<=>(const Position&) const = default;
};

}  // namespace fewest::grid
