#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <optional>
#include <utility>

#include <fewest/io/coordinates.hpp>

#include "io/raster/georeference.hpp"
#include "io/routes/places.hpp"
#include "text/diagnostics.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

using grid::Cell;

// The map of a drawing of rooms has a cell for each room, and another for each wall.
int map_steps_per_step(const grid::Reading& reading) { return reading.in_rooms ? 2 : 1; }

Cell cell_in_world(const Coordinates& coordinates, std::optional<double> x, std::optional<double> y) {
  const grid::Reading& reading = coordinates.reading();
  assert(reading.world);
  if (!x || !y)
    throw Error(ErrorCode::invalid_argument,
                fmt::format("a place is two numbers, x and y in {}", to_string(reading.world->unit)));
  const Cell cell = reading.world->cell_at({*x, *y});
  if (reading.map.contains(cell)) return cell;
  refuse_outside_the_world(coordinates, {*x, *y});
}

Cell cell_in_file(const Coordinates& coordinates, std::optional<std::int64_t> row, std::optional<std::int64_t> col) {
  const std::optional<grid::World>& world = coordinates.reading().world;
  std::vector<Remedy> remedies;
  if (!row || !col) {
    if (world) remedies.push_back(remedy_of_world(*world));
    throw Error(ErrorCode::invalid_argument, "a cell is two whole numbers, and only any-angle routes take fractions",
                std::move(remedies));
  }
  const int rows = coordinates.rows();
  const int cols = coordinates.cols();
  const auto is_inside = [&](std::int64_t down, std::int64_t across) {
    return down >= 0 && down < rows && across >= 0 && across < cols;
  };
  if (is_inside(*row, *col)) return coordinates.reading().to_map({static_cast<int>(*row), static_cast<int>(*col)});
  if (is_inside(*col, *row)) remedies.push_back(remedy_of_other_order(coordinates.axes()));
  if (world && coordinates.axes() != Axes::world) {
    const auto down = static_cast<double>(*row);
    const auto across = static_cast<double>(*col);
    const grid::Point as_written =
        coordinates.axes() == Axes::xy ? grid::Point{across, down} : grid::Point{down, across};
    if (coordinates.reading().map.contains(world->cell_at(as_written))) remedies.push_back(remedy_of_world(*world));
  }
  throw Error(ErrorCode::outside_map,
              fmt::format("row {}, column {} is outside the map, whose rows are 0 to {} and columns 0 to {}", *row,
                          *col, rows - 1, cols - 1),
              std::move(remedies));
}

std::optional<std::int64_t> as_whole_number(double number) {
  constexpr double largest_exact = 0x1p53;
  if (number != std::floor(number) || std::abs(number) > largest_exact) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

// A mark as it is written, or else in the other case.
const std::vector<Cell>* find_mark(const grid::Reading& reading, std::string_view name) {
  if (const auto exact = reading.marks.find(std::string(name)); exact != reading.marks.end()) return &exact->second;
  for (const auto& [mark, cells] : reading.marks)
    if (text::lower_case(mark) == text::lower_case(name)) return &cells;
  return nullptr;
}

}  // namespace

void refuse_outside_the_world(const Coordinates& coordinates, grid::Point point) {
  const grid::Map& map = coordinates.reading().map;
  // As in "latitude, longitude".
  const bool seems_swapped = map.contains(coordinates.reading().world->cell_at({point.y, point.x}));
  throw Error(
      ErrorCode::outside_map,
      fmt::format("({}, {}) is outside the map, whose corners are at {} and {}{}", point.x, point.y,
                  coordinates.text_of_position({map.rows() - 0.5, -0.5}),
                  coordinates.text_of_position({-0.5, map.cols() - 0.5}), seems_swapped ? ", with x before y" : ""));
}

Remedy remedy_of_other_order(Axes axes) {
  const bool is_xy = axes == Axes::xy;
  return {.option = "xy", .purpose = is_xy ? "if it is row,col" : "if it is x,y", .leave_out = is_xy};
}

Remedy remedy_of_world(const grid::World& world) {
  return {.option = "world", .purpose = fmt::format("for {}", to_string(world.unit))};
}

int decimals_for(const grid::World& world) {
  constexpr double all_of_a_double = 17;
  const double usual = world.unit == grid::WorldUnit::degrees ? 7 : 4;
  return static_cast<int>(std::fmin(std::fmax(usual, std::ceil(-std::log10(world.resolution)) + 1), all_of_a_double));
}

Cell cell_written_as(const Coordinates& coordinates, std::string_view first, std::string_view second) {
  if (coordinates.axes() == Axes::world)
    return cell_in_world(coordinates, text::to_number(first), text::to_number(second));
  if (coordinates.axes() == Axes::xy) std::swap(first, second);
  return cell_in_row_and_column(coordinates, first, second);
}

Cell cell_in_row_and_column(const Coordinates& coordinates, std::string_view row, std::string_view col) {
  return cell_in_file(coordinates, text::to_integer(row), text::to_integer(col));
}

Coordinates::Coordinates(const grid::Reading& reading, Axes axes) : reading_(&reading), axes_(axes) {
  if (axes == Axes::world && !reading.world)
    text::refuse({ErrorCode::unsupported,
                  georeference_of(reading).why_no_world,
                  {{.option = "world", .leave_out = true}},
                  reading.name});
}

int Coordinates::rows() const { return reading_->map.rows() / map_steps_per_step(*reading_); }
int Coordinates::cols() const { return reading_->map.cols() / map_steps_per_step(*reading_); }

Cell Coordinates::cell_at(double first, double second) const {
  if (axes_ == Axes::world) return cell_in_world(*this, first, second);
  if (axes_ == Axes::xy) std::swap(first, second);
  return cell_in_file(*this, as_whole_number(first), as_whole_number(second));
}

std::vector<Cell> Coordinates::cells_named(std::string_view text) const {
  if (const auto numbers = text::words_of(text, ",()[] "); numbers.size() == 2)
    return {cell_written_as(*this, numbers[0], numbers[1])};
  if (const auto* const marked = find_mark(*reading_, text)) return *marked;
  throw Error(ErrorCode::invalid_argument, "it is neither a cell, such as 3,5, nor a mark in the file");
}

std::array<double, 2> Coordinates::place_of(Cell cell) const {
  if (axes_ == Axes::world) {
    const grid::Point centre = reading_->world->centre_of(cell);
    return {centre.x, centre.y};
  }
  const Cell place = reading_->to_file(cell);
  const double row = place.row;
  const double col = place.col;
  return axes_ == Axes::xy ? std::array{col, row} : std::array{row, col};
}

std::string Coordinates::text_of(Cell cell) const {
  const auto [first, second] = place_of(cell);
  if (axes_ == Axes::world) return fmt::format("({0:.{2}f}, {1:.{2}f})", first, second, decimals_for(*reading_->world));
  return fmt::format("({}, {})", static_cast<int>(first), static_cast<int>(second));
}

bool Coordinates::is_counted(Cell cell) const { return reading_->to_map(reading_->to_file(cell)) == cell; }

std::int64_t Coordinates::steps_from_map(std::int64_t steps) const { return steps / map_steps_per_step(*reading_); }

double Coordinates::distance_from_map(double distance) const {
  return axes_ == Axes::world ? distance * reading_->world->resolution : distance / map_steps_per_step(*reading_);
}

double Coordinates::distance_to_map(double distance) const {
  return axes_ == Axes::world ? distance / reading_->world->resolution : distance * map_steps_per_step(*reading_);
}

grid::Rules Coordinates::rules_to_map(grid::Rules rules, std::vector<Diagnostic>& warnings) const {
  if (reading_->in_rooms && (rules.diagonals != grid::Diagonals::none || rules.radius > 0 || rules.inflate.radius > 0))
    text::refuse({ErrorCode::unsupported,
                  "a drawing of rooms has no diagonals, radius or inflation",
                  {{"format", "chars", "to take each character as a cell"}},
                  reading_->name});
  if (rules.diagonals == grid::Diagonals::none && rules.diagonal_cost != grid::Rules{}.diagonal_cost)
    warnings.push_back({ErrorCode::unsupported,
                        "without diagonal steps, their cost changes nothing",
                        {{"diagonals", "strict"}, {.option = "diagonal_cost", .leave_out = true}}});
  const bool may_mean_world = reading_->world && axes_ != Axes::world;
  if (may_mean_world && rules.radius > 0 && rules.radius < 1)
    warnings.push_back(
        {ErrorCode::ambiguous, "a radius of less than a cell changes nothing", {remedy_of_world(*reading_->world)}});
  rules.radius = distance_to_map(rules.radius);
  rules.inflate.radius = distance_to_map(rules.inflate.radius);
  if (rules.inflate.radius > 0 && rules.inflate.radius <= std::max(1.0, rules.radius)) {
    warnings.push_back(
        {ErrorCode::ambiguous, fmt::format("an inflation that reaches no farther than {} changes nothing",
                                           rules.radius > 1 ? "the radius" : "one cell")});
    if (may_mean_world && rules.inflate.radius <= 1) warnings.back().remedies = {remedy_of_world(*reading_->world)};
  }
  return rules;
}

}  // namespace fewest::io
