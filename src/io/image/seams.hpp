// A picture of a grid whose cells are drawn as tiles, with thin seams between them. A seam has the tone of
// either the floor or the walls, but it is neither: no route runs along it, and none is stopped by it.
#pragma once

#include <optional>

#include "io/image/pixel_sets.hpp"

namespace fewest::io {

// In pixels. Where a cell is not a whole number of pixels, tiles and seams vary by one.
struct Tiling {
  int tile_rows = 0;
  int tile_cols = 0;
  int widest_seam = 0;
};

// Nothing unless one tone is tiles of one size on a lattice, with some places empty, and the other is what lies
// between.
std::optional<Tiling> tiling_of(const RunLengths& tiles, const RunLengths& between);

// Where the walls are blocks of some less regular kind, the width of the cracks between them. Nothing unless
// many crossings of the floor are far narrower than both the walls and the rest of the floor.
std::optional<int> width_of_cracks(const RunLengths& floor, const RunLengths& walls);

// The floor, once each wall tile has grown to fill its cell.
Pixels floor_between_wall_tiles(const Pixels& floor, const Tiling& tiling, Budget& budget);

// The floor, once each of its tiles is joined to those beside it.
Pixels floor_of_joined_tiles(const Pixels& floor, const Tiling& tiling, Budget& budget);

}  // namespace fewest::io
