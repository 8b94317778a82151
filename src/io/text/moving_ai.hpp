// The benchmark maps of the Moving AI Lab (Sturtevant, 2012): the lines "type octile", "height N",
// "width N" and "map", and then a character for each cell.
#pragma once

#include "io/map_reader.hpp"

namespace fewest::io {

bool looks_like_moving_ai(const TextLines& lines);

grid::Reading read_moving_ai(const Source& source, const TextLines& lines, const grid::ReadOptions& options);

}  // namespace fewest::io
