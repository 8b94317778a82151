// A ROS occupancy map: a YAML file and its picture, read as nav2's map server does.
#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <array>
#include <cmath>
#include <cstdlib>

#include "grid/map_data.hpp"
#include "io/formats.hpp"
#include "io/pictures/picture.hpp"
#include "support/words.hpp"

namespace fewest::io {
namespace {

constexpr int unknown = -1, occupied = 100;
constexpr int mappers_unknown_grey = 205;

struct Description {
  std::filesystem::path image;
  grid::World world;
  std::string mode = "trinary";
  bool negate = false;
  float free_threshold = 0, occupied_threshold = 0;

  // From 0 to 100, or unknown. In single precision, which decides greys that lie on a threshold.
  [[nodiscard]] int occupancy_of(int grey) const {
    if (mode == "raw") return grey <= occupied ? grey : unknown;
    const float shade = static_cast<float>(grey) / 255;
    const float p = negate ? shade : 1 - shade;
    if (p <= free_threshold) return 0;
    if (p >= occupied_threshold) return occupied;
    return mode == "trinary"
               ? unknown
               : static_cast<int>(std::lround((p - free_threshold) / (occupied_threshold - free_threshold) * 100));
  }
};

class Yaml {
 public:
  explicit Yaml(const Source& source) : source_(source) {
    try {
      root_ = YAML::Load(std::string(source.bytes()));
    } catch (const YAML::Exception& fault) {
      source.fail(static_cast<std::size_t>(fault.mark.line) + 1, "it is not valid YAML: " + fault.msg);
    }
    if (!root_.IsMap()) source.fail("a ROS map's YAML is a list of keys, such as 'image: map.pgm'");
  }

  [[nodiscard]] bool has(const char* key) const { return root_[key].IsDefined(); }

  template <class T>
  [[nodiscard]] std::optional<T> try_get(const char* key) const {
    if (!has(key)) source_.fail(fmt::format("a ROS map needs the key '{}'", key));
    try {
      return root_[key].as<T>();
    } catch (const YAML::Exception&) {
      return std::nullopt;
    }
  }

  template <class T>
  [[nodiscard]] T get(const char* key, std::string_view wanted, auto is_valid) const {
    const auto value = try_get<T>(key);
    if (!value || !is_valid(*value))
      source_.fail(static_cast<std::size_t>(root_[key].Mark().line) + 1, fmt::format("'{}' must be {}", key, wanted));
    return *value;
  }

 private:
  const Source& source_;
  YAML::Node root_;
};

Description description_of(const Source& source) {
  if (source.bytes().size() > 1 << 20) source.fail("it is too large for a ROS map's YAML: the limit is 1 MiB");
  const Yaml yaml(source);
  const auto finite = [](double number) { return std::isfinite(number); };
  Description map;
  auto image = yaml.get<std::string>("image", "a file's name", [](const std::string& name) { return !name.empty(); });
  if (const char* const home = std::getenv("HOME"); home != nullptr && image.starts_with("~/"))
    image.replace(0, 1, home);
  map.image = source.folder() / image;
  const auto origin = yaml.get<std::vector<double>>("origin", "three numbers: x, y and yaw", [&](const auto& list) {
    return list.size() == 3 && std::ranges::all_of(list, finite);
  });
  map.world = {
      yaml.get<double>("resolution", "a number above 0", [&](double metres) { return finite(metres) && metres > 0; }),
      {origin[0], origin[1]},
      origin[2]};
  map.free_threshold = yaml.get<float>("free_thresh", "a number", finite);
  map.occupied_threshold = yaml.get<float>("occupied_thresh", "a number", finite);
  const auto negate = yaml.try_get<int>("negate");
  map.negate = negate ? *negate != 0 : yaml.get<bool>("negate", "0, 1, true or false", [](bool) { return true; });
  const auto is_mode = [](const std::string& name) {
    return lower_case(name) == "trinary" || lower_case(name) == "scale" || lower_case(name) == "raw";
  };
  if (yaml.has("mode")) map.mode = lower_case(yaml.get<std::string>("mode", "trinary, scale or raw", is_mode));
  return map;
}

}  // namespace

bool is_ros_map(const Lines& lines) {
  const auto has_key = [&](std::string_view key) {
    return std::any_of(
        lines.begin(), lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), 200), [&](const Line& line) {
          const std::string_view start = line.text.substr(0, 400);
          const std::size_t at = start.find(key);
          return at != std::string_view::npos && start.substr(at + key.size(), 3).find(':') != std::string_view::npos;
        });
  };
  return (has_key("image") ? 1 : 0) + (has_key("resolution") ? 1 : 0) + (has_key("_thresh") ? 1 : 0) +
             (has_key("origin") ? 1 : 0) >=
         2;
}

grid::Reading read_ros_map(const Source& source, const grid::ReadOptions& options) {
  if (!options.wall.empty() || !options.open.empty())
    source.fail("a ROS map's thresholds decide its walls: --wall and --open do not apply");
  const Description map = description_of(source);
  std::array<int, 256> occupancies{};
  for (int grey = 0; grey < 256; ++grey) occupancies[grey] = map.occupancy_of(grey);

  std::error_code absent;
  if (!std::filesystem::is_regular_file(map.image, absent))
    source.fail(fmt::format("its image, {}, is not there", map.image.string()));
  const Source image(map.image);
  const auto picture = picture_in(image, false);
  if (!picture) image.fail("it is not a PNG, JPEG, GIF, BMP or PGM picture");
  grid::Reading reading{.map = grid::Map(picture->rows, picture->cols), .world = map.world, .picture = map.image};
  reading.world->rows = picture->rows;
  bool has_mappers_grey = false;
  picture->for_each_pixel([&](grid::Cell cell, Colour colour) {
    const int grey = colour.grey();
    const int value = colour.alpha < 255 && map.mode != "raw" ? unknown : occupancies[grey];
    has_mappers_grey = has_mappers_grey || (grey == mappers_unknown_grey && value == 0);
    if (value == unknown ? !options.unknown_is_open : value == occupied) reading.map.set_open(cell, false);
    if (options.weights && value > 0 && value < occupied) reading.map.set_weight(cell, 1 + value);
  });

  reading.description = fmt::format("a ROS map of {} and {} at {} m a cell, in {} mode; unknown cells are {}",
                                    support::counted(picture->rows, "row"), support::counted(picture->cols, "column"),
                                    map.world.resolution, map.mode, options.unknown_is_open ? "open" : "blocked");
  if (has_mappers_grey)
    reading.warnings.push_back(fmt::format(
        "grey 205, which mappers write for unknown space, is open under free_thresh {}; 0.196 would make it unknown",
        map.free_threshold));
  return reading;
}

}  // namespace fewest::io
