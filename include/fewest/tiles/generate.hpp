#pragma once

#include <cstdint>

#include <fewest/tiles/board.hpp>

namespace fewest::tiles {

/// A board drawn uniformly from those that can reach the goal. A seed gives the same board on every system.
Board generate(const Board& goal, std::uint64_t seed);

}  // namespace fewest::tiles
