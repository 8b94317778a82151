#pragma once

#include <optional>
#include <string>

#include <fewest/tiles/board.hpp>

namespace fewest::tiles {

// Throws Error unless the two have the same shape.
void require_same_shape(const Board& board, const Board& goal);

// Why no moves lead from the board to the goal, or nothing if some do.
std::optional<std::string> why_unsolvable(const Board& board, const Board& goal);

}  // namespace fewest::tiles
