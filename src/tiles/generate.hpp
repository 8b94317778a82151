#pragma once

#include <fewest/tiles/board.hpp>

#include "support/random.hpp"

namespace fewest::tiles {

// A board drawn uniformly from those that can reach the goal.
Board random_board(const Board& goal, support::Random& random);

// The board after a random walk that never undoes a move.
Board scrambled(Board board, int moves, support::Random& random);

}  // namespace fewest::tiles
