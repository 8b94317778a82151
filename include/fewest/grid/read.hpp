// Reading a maze or map from a file. These are defined in fewest::io; <fewest/io.hpp> has the rest of it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/grid/map.hpp>
#include <fewest/grid/position.hpp>
#include <fewest/grid/router.hpp>
#include <fewest/search/error.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::grid {

/// Overrules what the reader would work out from the content.
struct ReadOptions {
  std::string wall{};                 ///< The characters that are walls; or values and ranges, with commas between.
  std::string open{};                 ///< The same for open cells.
  std::string format{};               ///< One of the names in docs/formats.md; empty to go by the content.
  bool weights = false;               ///< Numbers are the cost of entering a cell.
  bool unknown_is_open = false;       ///< For the unmapped cells of a ROS map.
  Options budgets{};                  ///< Reading obeys its `max_time` and `cancel`, and reports to its `progress`.
  std::string encoding{};             ///< A text's encoding, by its iconv name; empty to go by the content.
  std::vector<std::string> layers{};  ///< The layers of a Tiled map whose tiles are walls; or a TIFF's band, from "1".
};

/// Where a Reading's ends came from.
enum class EndsFrom : std::uint8_t { nowhere, marks, corners, gaps };

/// What a World's coordinates count.
enum class WorldUnit : std::uint8_t {
  metres,
  feet,
  degrees,  ///< Of longitude and latitude, so a cost in them is not a length.
  unknown,  ///< The file does not say, or has some other unit.
};

/// "metres", "feet", "degrees" or "map units", as GeoJSON files and the Python package have it too.
constexpr std::string_view to_string(WorldUnit unit) {
  switch (unit) {
    case WorldUnit::metres: return "metres";
    case WorldUnit::feet: return "feet";
    case WorldUnit::degrees: return "degrees";
    case WorldUnit::unknown: return "map units";
  }
  return {};
}

/// In a World's unit.
struct Point {
  double x = 0;
  double y = 0;
};

/// Where a ROS map or a raster lies in the world.
struct World {
  double resolution = 1;  ///< The side of a cell.
  Point origin{};         ///< Of the map's bottom left corner, unless `origin_is_top_left`.
  double yaw = 0;         ///< Radians, anticlockwise.
  int rows = 0;
  WorldUnit unit{};
  bool origin_is_top_left{};  ///< As in a raster. A point between two cells is in the one farther from the origin.
  bool is_south_up{};         ///< The map is mirrored: without a yaw, y grows from each row to the next.

  [[nodiscard]] Point centre_of(Cell cell) const;
  [[nodiscard]] Cell cell_at(Point point) const;  ///< It may be outside the map.

  /// The same two with fractions of a cell.
  [[nodiscard]] Point point_at(Position position) const;
  [[nodiscard]] Position position_at(Point point) const;
};

namespace detail {
struct Provenance;
}

/// A map, and what else its file said.
struct Reading {
  Map map{};
  Rules rules{};               ///< What the file asks for: strict diagonals in a Moving AI map.
  std::vector<Cell> starts{};  ///< Empty if the file does not tell.
  std::vector<Cell> goals{};
  EndsFrom ends_from = EndsFrom::nowhere;
  std::map<std::string, std::vector<Cell>> marks{};  ///< Every letter or other mark, as it is written.
  std::string description{};                         ///< How the file was understood, in one line.
  std::vector<std::string> warnings{};               ///< The `diagnostics` as text, without the file's name.

  /// A drawing with posts is measured in rooms. Its map has a cell for each room, wall and post, so
  /// a step from room to room is two steps on the map.
  bool in_rooms = false;

  std::optional<World> world{};  ///< Of a ROS map, or of a raster with square cells.

  /// In a picture of a walled maze, the floor outside the outer wall is blocked in `map` and open here.
  Map outside{};
  std::vector<Cell> gaps{};         ///< The middle of each gap in that wall.
  std::filesystem::path picture{};  ///< The file whose pixels are the map's cells, if there is one.

  std::vector<Diagnostic> diagnostics{};  ///< The warnings as data.
  /// After `time_limit` or `cancelled` the map is empty, and only `name` is filled in.
  Status status = Status::complete;
  std::string name{};                          ///< What messages call the input; empty if it has no name.
  std::vector<std::filesystem::path> files{};  ///< Each file that was read: a ROS map has two, and text has none.
  /// What the library needs to draw over the picture and to give advice. It holds the bytes of a picture
  /// that came from a pipe or from memory, which cannot be read again.
  std::shared_ptr<const detail::Provenance> provenance{};

  /// The cell for a place as the file counts it. A pixel outside the outer wall gives the nearest gap.
  [[nodiscard]] Cell to_map(Cell place) const;
  [[nodiscard]] Cell to_file(Cell cell) const;
};

/// Reads a maze or map, going by its content and not its name. Throws Error.
Reading read(const std::filesystem::path& file, const ReadOptions& options = {});

/// The same for the content of a file.
Reading parse(std::string_view content, const ReadOptions& options = {});

}  // namespace fewest::grid
