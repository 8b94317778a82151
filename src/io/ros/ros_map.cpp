#include "io/ros/ros_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <system_error>

#include "io/image/original.hpp"
#include "io/input/input_access.hpp"
#include "io/ros/map_yaml.hpp"
#include "io/ros/occupancy.hpp"
#include "platform/environment.hpp"
#include "support/words.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

std::filesystem::path image_path_of(const Source& source, const std::filesystem::path& folder,
                                    const RosSettings& settings) {
  std::string image = settings.image;
  if (const std::string home = platform::environment("HOME"); !home.empty() && image.starts_with("~/"))
    image.replace(0, 1, home);
  std::filesystem::path path = folder / image;
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent))
    source.fail_at(settings.image_line, ErrorCode::unreadable,
                   fmt::format("its image, {}, is not there", path.string()));
  return path;
}

// The text is taken as it was written, since an image's name may have any characters. Its plain form
// serves only a file that does not parse, as when it was typed with full-width punctuation.
RosSettings ros_settings_in_either(const text::Content& as_written, const Source& plain) {
  try {
    return ros_settings_in(Source(as_written, plain.name(), plain.budget()));
  } catch (const Error&) {
    return ros_settings_in(plain);
  }
}

// A cell's weight, or 0 if it is blocked.
int weight_of_occupancy(int value, const grid::ReadOptions& options) {
  if (value == occupancy::unknown) return options.unknown_is_open ? 1 : 0;
  if (value == occupancy::occupied) return 0;
  return options.weights ? 1 + value : 1;
}

// The cells of one kind, for a warning.
struct CellTally {
  std::uint64_t count = 0;
  Cell first{};

  void add(Cell cell) { first = count++ == 0 ? cell : std::min(first, cell); }
};

// Returns whether any cell is unknown.
bool fill_from_pixels(grid::Reading& reading, const Picture& picture, const RosSettings& settings,
                      const grid::ReadOptions& options, Budget& budget) {
  constexpr int mappers_unknown_grey = 205;
  const JazzyOccupancy jazzy(settings);
  const HumbleOccupancy humble(settings, picture.has_alpha);
  reading.map = grid::Map(picture.rows, picture.cols);
  bool has_unknown_cells = false;
  bool opens_mappers_grey = false;
  CellTally differs_in_humble;
  picture.for_each_pixel(budget, [&](Cell cell, Colour colour) {
    const int value = jazzy.of(colour);
    const int weight = weight_of_occupancy(value, options);
    has_unknown_cells = has_unknown_cells || value == occupancy::unknown;
    opens_mappers_grey = opens_mappers_grey || (colour.grey() == mappers_unknown_grey && value == occupancy::free);
    if (weight != weight_of_occupancy(humble.of(colour), options)) differs_in_humble.add(cell);
    if (weight != 1) reading.map.set_weight(cell, weight);
  });
  if (opens_mappers_grey)
    reading.diagnostics.push_back(
        {ErrorCode::ambiguous, fmt::format("grey 205, which mappers write for unknown space, is open under "
                                           "free_thresh {}: change that to 0.196 in this file to make it unknown",
                                           settings.free_threshold)});
  if (differs_in_humble.count > 0)
    reading.diagnostics.push_back(
        {ErrorCode::ambiguous,
         fmt::format("it was read as nav2 reads it from Jazzy on, but Humble would read {} differently, the first at "
                     "row {}, column {}: it averages the colours{} and counts neither threshold itself",
                     support::counted(differs_in_humble.count, "cell"), differs_in_humble.first.row,
                     differs_in_humble.first.col, picture.has_alpha ? " with the alpha channel" : "")});
  return has_unknown_cells;
}

// Whether a colon follows the key within three characters, which allows for a quote and a space.
bool line_has_key(const TextLine& line, std::string_view key) {
  constexpr std::size_t bytes_looked_at = 400;  // The keys may all be on one line.
  const std::string_view start = line.text.substr(0, bytes_looked_at);
  const std::size_t at = start.find(key);
  return at != std::string_view::npos && text::contains(start.substr(at + key.size(), 3), ':');
}

}  // namespace

// Two of its keys are enough, so that a file that lacks the others is refused as a ROS map.
bool looks_like_ros_map(const TextLines& lines) {
  constexpr std::size_t lines_looked_at = 200;
  constexpr std::array<std::string_view, 4> keys{"image", "resolution", "_thresh", "origin"};
  const auto first_lines = std::span(lines).first(std::min(lines.size(), lines_looked_at));
  const auto has_key = [&](std::string_view key) {
    return std::ranges::any_of(first_lines, [&](const TextLine& line) { return line_has_key(line, key); });
  };
  return std::ranges::count_if(keys, has_key) >= 2;
}

grid::Reading read_ros_map(const Source& source, const text::Content& as_written, const std::filesystem::path& folder,
                           const grid::ReadOptions& options) {
  if (names_walls(options))
    source.fail(ErrorCode::unsupported, "a ROS map's thresholds decide its walls",
                {{.option = options.wall.empty() ? "open" : "wall", .leave_out = true}});
  const RosSettings settings = ros_settings_in_either(as_written, source);
  const std::filesystem::path image_path = image_path_of(source, folder, settings);
  const Source image(InputAccess(Input::file(image_path)).read_all(source.budget()), image_path.string(),
                     source.budget());
  const auto picture = picture_in(image, Exif::ignored);
  if (!picture) image.fail(ErrorCode::unsupported, "it is not a PGM, a PNG or any other picture that can be read");

  grid::Reading reading{.world = settings.world, .picture = image_path, .files = {image_path}};
  reading.world->rows = picture->rows;
  if (settings.unknown_yaw_line > 0)
    reading.diagnostics.push_back({.code = ErrorCode::ambiguous,
                                   .cause = "the yaw is not a number, and was taken as 0",
                                   .line = settings.unknown_yaw_line});
  const bool has_unknown_cells = fill_from_pixels(reading, *picture, settings, options, source.budget());
  reading.description = fmt::format("a ROS map of {} at {} m a cell, in {} mode; unknown cells are {}",
                                    rows_and_columns(picture->rows, picture->cols), settings.world.resolution,
                                    ros_mode_names[static_cast<std::size_t>(settings.mode)],
                                    options.unknown_is_open ? "open" : "blocked");
  set_provenance(reading, {.blocks_unknown_cells = has_unknown_cells && !options.unknown_is_open,
                           .picture = original_of(image, image_path, Exif::ignored)});
  return reading;
}

}  // namespace fewest::io
