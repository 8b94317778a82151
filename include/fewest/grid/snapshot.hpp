// Private to the bindings, which pass maps and fields between processes as bytes. A snapshot holds what no public
// call gives, such as a map's water and a raster's georeferencing. docs/stored-files.md gives the format.
#pragma once

#include <string>
#include <string_view>

#include <fewest/grid/field.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/grid/read.hpp>

namespace fewest::grid::detail {

std::string snapshot_of(const Map& map);
std::string snapshot_of(const Field& field);
std::string snapshot_of(const Reading& reading);  // This and its inverse are in fewest::io.

// Each throws Error if the bytes are damaged, or are of something else.
Map map_from_snapshot(std::string_view bytes);
Field field_from_snapshot(std::string_view bytes);
Reading reading_from_snapshot(std::string_view bytes);

}  // namespace fewest::grid::detail
