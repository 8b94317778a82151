#pragma once

#include <vector>

#include "tiles/frame.hpp"
#include "tiles/planes.hpp"

namespace fewest::tiles {

using Partition = std::vector<CellSet>;  // Disjoint patterns that cover every tile.

// The partitions to use when a pattern may have `tiles` tiles. Where no symmetry gives a second
// view of the first partition, there is a second one that cuts the board another way.
std::vector<Partition> partitions_for(const Puzzle& puzzle, int tiles);

}  // namespace fewest::tiles
