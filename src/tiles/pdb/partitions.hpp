// Chooses which tiles make up each pattern.
#pragma once

#include <vector>

#include "tiles/frame.hpp"
#include "tiles/pdb/plane_index.hpp"

namespace fewest::tiles {

// Disjoint patterns that cover every tile. In the multi-tile metric it may be any patterns.
using Partition = std::vector<CellSet>;

// The partitions to use when a pattern may have `tiles` tiles. Where no symmetry gives a second view of the
// first partition, there is a second partition that cuts the board another way.
std::vector<Partition> partitions_for(const Puzzle& puzzle, int tiles);

}  // namespace fewest::tiles
