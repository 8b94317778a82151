#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/grid/read.hpp>
#include <fewest/search/error.hpp>

namespace fewest::io {

/// What the two numbers of a place mean.
enum class Axes : std::uint8_t {
  row_col,  ///< From the top left, in cells; or in rooms, in a drawing of rooms.
  xy,       ///< The same with the column first.
  world,    ///< x and y in the Reading's World, on a ROS map or a raster. Distances are in its unit too.
};

/// Converts between a map's cells and the places and distances that its user writes. It refers to
/// the Reading, which must outlive it and stay where it is.
class Coordinates {
 public:
  /// Throws Error for Axes::world if the Reading has no World, saying why.
  explicit Coordinates(const grid::Reading& reading, Axes axes = Axes::row_col);
  explicit Coordinates(const grid::Reading&& reading, Axes axes = Axes::row_col) = delete;

  [[nodiscard]] const grid::Reading& reading() const { return *reading_; }
  [[nodiscard]] Axes axes() const { return axes_; }

  /// The map's size as its file counts it: in cells, or in rooms.
  [[nodiscard]] int rows() const;
  [[nodiscard]] int cols() const;

  /// The map's cell at a place. Throws Error outside the map, and for a fraction of a cell.
  [[nodiscard]] grid::Cell cell_at(double first, double second) const;

  /// The cell at a place such as "3,5", or the cells with a mark such as "S" or "red". Throws Error.
  [[nodiscard]] std::vector<grid::Cell> cells_named(std::string_view text) const;

  /// The place of a map's cell. In the world, it is that of the cell's centre.
  [[nodiscard]] std::array<double, 2> place_of(grid::Cell cell) const;

  /// The same as text: "(3, 5)".
  [[nodiscard]] std::string text_of(grid::Cell cell) const;

  /// The same three for any-angle routes, whose ends keep their fractions of a cell. The first rounds to
  /// Position::grain. It throws Error outside the map, and for a drawing of rooms.
  [[nodiscard]] grid::Position position_at(double first, double second) const;
  [[nodiscard]] std::array<double, 2> place_of_position(grid::Position position) const;
  [[nodiscard]] std::string text_of_position(grid::Position position) const;

  /// The map's cell whose centre is nearest to a position; of several, the last in reading order.
  [[nodiscard]] grid::Cell cell_holding(grid::Position position) const;

  /// False for the walls and doorways between the rooms of a drawing, which its file does not count.
  [[nodiscard]] bool is_counted(grid::Cell cell) const;

  /// A number of the map's steps, as steps from cell to cell or from room to room.
  [[nodiscard]] std::int64_t steps_from_map(std::int64_t steps) const;

  /// A cost or a distance on the map in cells, rooms or the world's unit; and the other way round.
  [[nodiscard]] double distance_from_map(double distance) const;
  [[nodiscard]] double distance_to_map(double distance) const;

  /// The rules for a Router, from rules whose two radii are in the user's unit. Start from Reading::rules.
  /// Adds to `warnings` if a rule changes nothing. Throws Error if they do not suit the map.
  [[nodiscard]] grid::Rules rules_to_map(grid::Rules rules, std::vector<Diagnostic>& warnings) const;

 private:
  const grid::Reading* reading_;
  Axes axes_;
};

}  // namespace fewest::io
