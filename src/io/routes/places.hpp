// From the two numbers of a place, as they are written, to a map's cell or position. These throw Error without a file
// or line.
#pragma once

#include <string_view>

#include <fewest/io/coordinates.hpp>

namespace fewest::io {

// The numbers are in the order and the unit of the coordinates' axes.
grid::Cell cell_written_as(const Coordinates& coordinates, std::string_view first, std::string_view second);

// The numbers count cells or rooms, whatever the axes.
grid::Cell cell_in_row_and_column(const Coordinates& coordinates, std::string_view row, std::string_view col);

// The same two with fractions of a cell.
grid::Position position_written_as(const Coordinates& coordinates, std::string_view first, std::string_view second);
grid::Position position_in_row_and_column(const Coordinates& coordinates, std::string_view row, std::string_view col);

// Throws Error, with the file's name, if its places cannot have fractions.
void require_positions(const grid::Reading& reading);

Remedy remedy_of_world(const grid::World& world);

[[noreturn]] void refuse_outside_the_world(const Coordinates& coordinates, grid::Point point);

// For a place that would be on the map with its two numbers exchanged.
Remedy remedy_of_other_order(Axes axes);

inline Diagnostic doubt_of_decimals() {
  return {ErrorCode::ambiguous,
          "numbers with decimals were taken as cells",
          {{.option = "world", .purpose = "if they are places in the world"}}};
}

// Enough to tell a cell from the next, and for degrees to give about a centimetre.
int decimals_for(const grid::World& world);

}  // namespace fewest::io
