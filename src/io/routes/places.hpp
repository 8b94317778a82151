// From the two numbers of a place, as they are written, to a map's cell. These throw Error without a file or line.
#pragma once

#include <string_view>

#include <fewest/io/coordinates.hpp>

namespace fewest::io {

// The numbers are in the order and the unit of the coordinates' axes.
grid::Cell cell_written_as(const Coordinates& coordinates, std::string_view first, std::string_view second);

// The numbers count cells or rooms, whatever the axes.
grid::Cell cell_in_row_and_column(const Coordinates& coordinates, std::string_view row, std::string_view col);

}  // namespace fewest::io
