#pragma once

#include <vector>

#include "tiles/rungs.hpp"

namespace fewest::tiles {

// The partitions to use when a pattern may have `tiles` tiles. Where no symmetry gives a second
// view of the first partition, there is a second one that cuts the board another way.
std::vector<Partition> partitions_for(const Puzzle& puzzle, int tiles);

}  // namespace fewest::tiles
