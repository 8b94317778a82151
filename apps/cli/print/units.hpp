// Words and numbers in the units of a map's user.
#pragma once

#include <string>
#include <string_view>

#include <fewest/io.hpp>

#include "cli/print/outcome.hpp"

namespace fewest::cli {

inline bool is_in_world(const io::Coordinates& coordinates) { return coordinates.axes() == io::Axes::world; }

inline std::string axes_text(const io::Coordinates& coordinates) {
  if (is_in_world(coordinates)) return "(x, y) in " + std::string(to_string(coordinates.reading().world->unit));
  return coordinates.axes() == io::Axes::xy ? "(x, y)" : "(row, col)";
}

inline std::string text_of(const io::Coordinates& coordinates, grid::Cell cell) { return coordinates.text_of(cell); }
inline std::string text_of(const io::Coordinates& coordinates, grid::Position position) {
  return coordinates.text_of_position(position);
}

// A cost on the map, for a person.
inline std::string cost_text(const io::Coordinates& coordinates, double cost) {
  std::string number = cost_text(coordinates.distance_from_map(cost));
  if (!is_in_world(coordinates)) return number;
  const grid::WorldUnit unit = coordinates.reading().world->unit;
  return number + " " + std::string(unit == grid::WorldUnit::metres ? "m" : to_string(unit));
}

// A cost on the map as JSON has it: in cells or rooms, whatever the axes are.
inline double cost_in_file(const grid::Reading& reading, double cost) {
  return io::Coordinates(reading).distance_from_map(cost);
}

}  // namespace fewest::cli
