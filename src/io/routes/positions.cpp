// Places as any-angle routes take them: with their fractions of a cell.
#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "io/routes/places.hpp"
#include "text/diagnostics.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

using grid::Position;

Position rounded(Position position) {
  const auto to_the_grain = [](double cells) { return std::floor(cells / Position::grain + 0.5) * Position::grain; };
  return {to_the_grain(position.row), to_the_grain(position.col)};
}

bool is_on(const grid::Map& map, Position position) {
  return position.row >= -0.5 && position.row <= map.rows() - 0.5 && position.col >= -0.5 &&
         position.col <= map.cols() - 0.5;
}

Position position_in_world(const Coordinates& coordinates, grid::Point point) {
  const grid::Reading& reading = coordinates.reading();
  assert(reading.world);
  const Position position = rounded(reading.world->position_at(point));
  if (is_on(reading.map, position)) return position;
  refuse_outside_the_world(coordinates, point);
}

Position position_in_file(const Coordinates& coordinates, Position written) {
  const grid::Reading& reading = coordinates.reading();
  if (const Position position = rounded(written); is_on(reading.map, position)) {
    const grid::Cell holder = coordinates.cell_holding(position);
    return reading.to_map(holder) == holder ? position : Position(reading.to_map(holder));
  }
  std::vector<Remedy> remedies;
  const Axes axes = coordinates.axes();
  if (is_on(reading.map, {written.col, written.row})) remedies.push_back(remedy_of_other_order(axes));
  const grid::Point point =
      axes == Axes::xy ? grid::Point{written.col, written.row} : grid::Point{written.row, written.col};
  if (reading.world && axes != Axes::world && is_on(reading.map, reading.world->position_at(point)))
    remedies.push_back(remedy_of_world(*reading.world));
  throw Error(ErrorCode::outside_map,
              fmt::format("row {}, column {} is outside the map, which reaches from -0.5 to row {} and column {}",
                          written.row, written.col, reading.map.rows() - 0.5, reading.map.cols() - 0.5),
              std::move(remedies));
}

double coordinate_in(std::string_view word) {
  const std::optional<double> number = text::to_number(word);
  if (!number) throw Error(ErrorCode::invalid_argument, "a position is two numbers, such as 2.5,3");
  return *number;
}

}  // namespace

void require_positions(const grid::Reading& reading) {
  if (reading.in_rooms)
    text::refuse({ErrorCode::unsupported,
                  "a drawing of rooms has no any-angle routes, because its walls have no thickness",
                  {{"format", "chars", "to take each character as a cell"}},
                  reading.name});
}

Position position_written_as(const Coordinates& coordinates, std::string_view first, std::string_view second) {
  return coordinates.position_at(coordinate_in(first), coordinate_in(second));
}

Position position_in_row_and_column(const Coordinates& coordinates, std::string_view row, std::string_view col) {
  return position_in_file(coordinates, {coordinate_in(row), coordinate_in(col)});
}

Position Coordinates::position_at(double first, double second) const {
  require_positions(*reading_);
  if (axes_ == Axes::world) return position_in_world(*this, {first, second});
  return position_in_file(*this, axes_ == Axes::xy ? Position{second, first} : Position{first, second});
}

grid::Cell Coordinates::cell_holding(Position position) const {
  const auto whole = [](double cells, int size) {
    return static_cast<int>(std::fmax(0, std::fmin(cells + 0.5, size - 1)));
  };
  return {whole(position.row, reading_->map.rows()), whole(position.col, reading_->map.cols())};
}

std::array<double, 2> Coordinates::place_of_position(Position position) const {
  if (axes_ == Axes::world) {
    const grid::Point point = reading_->world->point_at(position);
    return {point.x, point.y};
  }
  return axes_ == Axes::xy ? std::array{position.col, position.row} : std::array{position.row, position.col};
}

std::string Coordinates::text_of_position(Position position) const {
  const auto [first, second] = place_of_position(position);
  if (axes_ != Axes::world) return fmt::format("({}, {})", first, second);
  return fmt::format("({0:.{2}f}, {1:.{2}f})", first, second, decimals_for(*reading_->world));
}

}  // namespace fewest::io
