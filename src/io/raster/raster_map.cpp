#include "io/raster/raster_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <system_error>
#include <tuple>
#include <utility>

#include "grid/map_builder.hpp"
#include "io/input/input_access.hpp"
#include "io/provenance.hpp"
#include "io/symbols/legend.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

struct ValueRange {
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  bool has_more_than_two = false;

  void add(double value) {
    if (value == least || value == greatest || std::isnan(value)) return;
    has_more_than_two = has_more_than_two || least < greatest;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
};

// For a raster whose user has not said what the numbers mean.
void require_single_value(const Source& source, const NumberGrid& numbers) {
  ValueRange range;
  numbers.scan([&](std::span<const double> row, std::size_t /*line*/) {
    for (const double value : row) range.add(value);
  });
  if (range.least > range.greatest) source.fail(ErrorCode::malformed, "it is empty: no cell has data");
  const auto written = [&](double value) {
    return numbers.is_single_precision ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  };
  const std::string least = written(range.least);
  const std::string greatest = written(range.greatest);
  const Remedy weights{.option = "weights", .purpose = "if each is the cost of entering its cell"};
  if (range.has_more_than_two)
    source.fail(ErrorCode::ambiguous, fmt::format("it is {} with values from {} to {}", numbers.kind, least, greatest),
                {weights, {"wall", "VALUES", "to block some values or ranges, and make the rest cost 1"}});
  if (range.least < range.greatest)
    source.fail(ErrorCode::ambiguous, fmt::format("it is {} with the values {} and {}", numbers.kind, least, greatest),
                {{"wall", greatest, "if that is the wall"}, {"wall", least, "if that is"}, weights});
}

// Without weights the options alone decide: a land class that happens to be rare is no mark, and a range of heights may
// hold any number of values.
grid::Reading read_named_walls(const Source& source, const NumberGrid& numbers, const grid::ReadOptions& options) {
  NamedCells named(options);
  if (numbers.is_single_precision) {
    named.round_to_floats();
  }
  bool has_named_wall = false;
  const auto is_open = [&](double value, std::size_t line) {
    if (named.wall.has_number(value)) {
      has_named_wall = true;
      return false;
    }
    if (named.open.has_number(value)) return true;
    if (!std::isnan(value) && !named.wall.empty() && !named.open.empty())
      source.fail_at(line, ErrorCode::ambiguous, fmt::format("the value {} is named neither wall nor open", value),
                     {{.option = "open", .purpose = "to open all but the walls", .leave_out = true}});
    return !std::isnan(value) && named.open.empty();
  };

  grid::MapBuilder map(numbers.rows, numbers.cols);
  Cell cell;
  numbers.scan([&](std::span<const double> row, std::size_t line) {
    for (cell.col = 0; cell.col < numbers.cols; ++cell.col) map.set(cell, is_open(row[cell.col], line) ? 1 : 0);
    ++cell.row;
  });
  grid::Reading reading{.map = std::move(map).finish()};
  const std::string meaning = !named.open.empty()   ? text::quote(options.open) + " is open, the rest is wall"
                              : !named.wall.empty() ? text::quote(options.wall) + " and no-data are wall"
                                                    : "no-data is wall";
  reading.description =
      fmt::format("{} of {}; {}", numbers.kind, rows_and_columns(numbers.rows, numbers.cols), meaning);
  if (!named.wall.empty() && !has_named_wall) reading.diagnostics.push_back(warning_of_unused(named.wall, "wall"));
  return reading;
}

// For a raster that names no unit. A local grid usually begins at 0, or has cells of 1 or more.
bool may_be_in_degrees(const GeoTransform& transform, int rows, int cols) {
  const std::array corners{transform.corner, transform.point_at(rows, cols)};
  const auto is_on_the_globe = [&](grid::Point point) {
    return std::abs(point.x) <= 360 + transform.across.x && std::abs(point.y) <= 90 + transform.across.x;
  };
  return transform.across.x > 0 && transform.across.x < 1 && transform.corner.x != 0 &&
         std::ranges::all_of(corners, is_on_the_globe);
}

bool is_web_mercator(const Georeference& reference) {
  constexpr int its_epsg_code = 3857;
  return reference.epsg_code == its_epsg_code || text::contains(reference.wkt, "Web_Mercator");  // ESRI's name.
}

// The router takes cells as squares, so the user is told where they are not.
void warn_of_distortion(grid::Reading& reading, const Georeference& reference) {
  if (!reference.transform) return;
  const auto warn = [&](std::string cause) { reading.diagnostics.push_back({ErrorCode::ambiguous, std::move(cause)}); };
  const bool is_in_degrees = reference.unit == grid::WorldUnit::degrees;
  if (is_in_degrees || (reference.unit == grid::WorldUnit::unknown &&
                        may_be_in_degrees(*reference.transform, reading.map.rows(), reading.map.cols()))) {
    warn(
        fmt::format("its coordinates {} degrees, in which a cost is not a length and cells are not square on the "
                    "ground; for true distances, project the raster first",
                    is_in_degrees ? "are" : "seem to be"));
  } else if (!reference.world) {
    warn(reference.why_no_world + ", yet steps are counted as if they were; for true distances, resample it first");
  } else if (is_web_mercator(reference)) {
    warn("it is in Web Mercator, which stretches lengths away from the equator; for true distances, project it anew");
  }
}

// A raster has no marks, and a gap in the no-data round its edge is no entrance.
void add_corners_as_ends(grid::Reading& reading) {
  const Cell top_left{0, 0};
  const Cell bottom_right{reading.map.rows() - 1, reading.map.cols() - 1};
  if (!reading.map.is_open(top_left) || !reading.map.is_open(bottom_right)) return;
  reading.starts = {top_left};
  reading.goals = {bottom_right};
  reading.ends_from = grid::EndsFrom::corners;
}

}  // namespace

std::optional<double> NoData::number_written_as(std::string_view text) {
  if (const auto number = text::to_number(text)) return number;
  // Old C libraries of Microsoft's print NaN and infinity as 1.#QNAN, -1.#IND and 1.#INF.
  const std::string lower = text::lower_case(text);
  if (lower == "na" || lower == "null" || lower == "*" || text::contains(lower, "1.#"))
    return std::numeric_limits<double>::quiet_NaN();
  // The greatest double is out of range once it has been printed to 15 digits.
  if (lower.ends_with("e+308") && text::leading_number(lower).length == lower.size())
    return std::copysign(std::numeric_limits<double>::max(), lower.starts_with('-') ? -1 : 1);
  return std::nullopt;
}

// Many programs choose the greatest float or double, of either sign, and then print it with too few digits.
NoData::NoData(double value) : least_(value), greatest_(value) {
  constexpr double nearly_greatest_float = 3.4e38;
  if (value >= nearly_greatest_float) std::tie(least_, greatest_) = std::pair{nearly_greatest_float, HUGE_VAL};
  if (value <= -nearly_greatest_float) std::tie(least_, greatest_) = std::pair{-HUGE_VAL, -nearly_greatest_float};
}

void NoData::blank(std::span<double> numbers) const {
  for (double& number : numbers)
    number = number >= least_ && number <= greatest_ ? std::numeric_limits<double>::quiet_NaN() : number;
}

grid::Reading read_raster(const Source& source, const NumberGrid& numbers, GeoTags tags,
                          const grid::ReadOptions& options) {
  if (!options.weights && !names_walls(options)) require_single_value(source, numbers);
  grid::Reading reading =
      options.weights ? read_number_map(source, numbers, options) : read_named_walls(source, numbers, options);
  add_corners_as_ends(reading);

  Georeference reference = georeference_of(std::move(tags), numbers.rows, numbers.cols);
  reading.world = reference.world;
  if (reference.world)
    reading.description +=
        fmt::format("; the cell size is {:.9g} ({})", reference.world->resolution, to_string(reference.unit));
  if (reference.epsg_code != 0) reading.description += fmt::format(", in EPSG:{}", reference.epsg_code);
  warn_of_distortion(reading, reference);
  Provenance provenance = provenance_of(reading);
  provenance.georeference = std::move(reference);
  set_provenance(reading, std::move(provenance));
  return reading;
}

std::optional<std::string> text_of_sidecar(const std::filesystem::path& file, std::uintmax_t most_bytes,
                                           Budget& budget) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file, absent) || std::filesystem::file_size(file, absent) > most_bytes)
    return std::nullopt;
  return std::string(InputAccess(Input::file(file)).read_all(budget).bytes);
}

}  // namespace fewest::io
