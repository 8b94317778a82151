// A place outside a maze's outer wall stands for the nearest gap. These are the warnings that say so.
#include "io/image/moved_ends.hpp"

#include <fmt/core.h>

#include <utility>

#include <fewest/io/maps.hpp>

#include "text/numbers.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

// Nothing for a mark's name, whose move the reading has told of, or for a place that is not on the picture.
std::optional<grid::Cell> pixel_named(const Coordinates& coordinates, std::string_view name) {
  const std::vector<std::string_view> numbers = text::words_of(name, ",()[] ");
  if (numbers.size() != 2) return std::nullopt;
  double row = text::to_number(numbers[0]).value_or(-1) + 0.5;  // So that truncating rounds a position.
  double col = text::to_number(numbers[1]).value_or(-1) + 0.5;
  if (coordinates.axes() == Axes::xy) std::swap(row, col);
  if (!(row >= 0 && row < coordinates.rows() && col >= 0 && col < coordinates.cols())) return std::nullopt;
  return grid::Cell{static_cast<int>(row), static_cast<int>(col)};
}

}  // namespace

std::string pixel_text(grid::Cell pixel) { return fmt::format("row {}, column {}", pixel.row, pixel.col); }

std::optional<Diagnostic> warning_if_moved(const grid::Reading& reading, std::string_view what, grid::Cell place) {
  if (!reading.outside.is_open(place) || reading.to_map(place) == place) return std::nullopt;
  return Diagnostic{ErrorCode::ambiguous,
                    fmt::format("{} at {} lies outside the maze's outer wall, so it was moved to the gap at {}", what,
                                pixel_text(place), pixel_text(reading.to_map(place))),
                    {{"format", "pixels", "to leave it where it is and the outside open"}},
                    reading.name};
}

std::vector<Diagnostic> warnings_for(const Coordinates& coordinates, const EndOptions& options) {
  std::vector<Diagnostic> warnings;
  const auto look_at = [&](std::string_view what, const std::vector<std::string>& names) {
    for (const std::string& name : names)
      if (const auto place = pixel_named(coordinates, name))
        if (auto moved = warning_if_moved(coordinates.reading(), what, *place)) warnings.push_back(*std::move(moved));
  };
  look_at("the start", options.from);
  look_at("the goal", options.to);
  return warnings;
}

}  // namespace fewest::io
