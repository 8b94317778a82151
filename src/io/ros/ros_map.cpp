#include "io/ros/ros_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <system_error>

#include "io/image/original.hpp"
#include "io/input/input_access.hpp"
#include "io/ros/map_yaml.hpp"
#include "platform/environment.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

// An occupancy is a percentage, or else unknown.
namespace occupancy {
constexpr int unknown = -1;
constexpr int free = 0;
constexpr int occupied = 100;
}  // namespace occupancy

int occupancy_of_grey(int grey, const RosSettings& settings) {
  if (settings.mode == RosMode::raw) return grey <= occupancy::occupied ? grey : occupancy::unknown;
  const float shade = static_cast<float>(grey) / 255;
  const float probability = settings.negate ? shade : 1 - shade;
  if (probability <= settings.free_threshold) return occupancy::free;
  if (probability >= settings.occupied_threshold) return occupancy::occupied;
  if (settings.mode == RosMode::trinary) return occupancy::unknown;
  const float share = (probability - settings.free_threshold) / (settings.occupied_threshold - settings.free_threshold);
  return static_cast<int>(std::lround(share * occupancy::occupied));
}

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

void fill_from_greys(grid::Reading& reading, const Picture& picture, const RosSettings& settings,
                     const grid::ReadOptions& options, Budget& budget) {
  constexpr int mappers_unknown_grey = 205;
  std::array<int, grey_levels> occupancies{};
  for (int grey = 0; grey < grey_levels; ++grey) occupancies[grey] = occupancy_of_grey(grey, settings);

  reading.map = grid::Map(picture.rows, picture.cols);
  bool opens_mappers_grey = false;
  picture.for_each_pixel(budget, [&](Cell cell, Colour colour) {
    const int grey = colour.grey();
    const bool is_unmapped = !colour.is_opaque() && settings.mode != RosMode::raw;
    const int value = is_unmapped ? occupancy::unknown : occupancies[grey];
    opens_mappers_grey = opens_mappers_grey || (grey == mappers_unknown_grey && value == occupancy::free);
    const bool is_blocked = value == occupancy::unknown ? !options.unknown_is_open : value == occupancy::occupied;
    if (is_blocked) {
      reading.map.set_open(cell, false);
    } else if (options.weights && value > occupancy::free) {
      reading.map.set_weight(cell, 1 + value);
    }
  });
  if (opens_mappers_grey)
    reading.diagnostics.push_back(
        {ErrorCode::ambiguous, fmt::format("grey 205, which mappers write for unknown space, is open under "
                                           "free_thresh {}; 0.196 would make it unknown",
                                           settings.free_threshold)});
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

grid::Reading read_ros_map(const Source& source, const std::filesystem::path& folder,
                           const grid::ReadOptions& options) {
  if (names_walls(options))
    source.fail(ErrorCode::unsupported, "a ROS map's thresholds decide its walls",
                {{.option = options.wall.empty() ? "open" : "wall", .leave_out = true}});
  const RosSettings settings = ros_settings_in(source);
  const std::filesystem::path image_path = image_path_of(source, folder, settings);
  const Source image(InputAccess(Input::file(image_path)).read_all(source.budget()), image_path.string(),
                     source.budget());
  const auto picture = picture_in(image, Exif::ignored);
  if (!picture) image.fail(ErrorCode::unsupported, "it is not a PNG, JPEG, GIF, BMP or PGM picture");

  grid::Reading reading{.world = settings.world, .picture = image_path, .files = {image_path}};
  reading.world->rows = picture->rows;
  fill_from_greys(reading, *picture, settings, options, source.budget());
  reading.description = fmt::format("a ROS map of {} at {} m a cell, in {} mode; unknown cells are {}",
                                    rows_and_columns(picture->rows, picture->cols), settings.world.resolution,
                                    ros_mode_names[static_cast<std::size_t>(settings.mode)],
                                    options.unknown_is_open ? "open" : "blocked");
  set_provenance(reading, {.blocks_unknown_cells = !options.unknown_is_open,
                           .picture = original_of(image, image_path, Exif::ignored)});
  return reading;
}

}  // namespace fewest::io
