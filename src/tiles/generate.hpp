// Seeded boards, for the public generate(), the tests and the benchmarks.
#pragma once

#include <fewest/tiles/board.hpp>

#include "support/random.hpp"

namespace fewest::tiles {

// A board drawn uniformly from those that can reach the goal.
Board random_board(const Board& goal, support::Random& random);

// The board after a random walk of the blank that never undoes its last step.
Board random_walk(Board board, int steps, support::Random& random);

}  // namespace fewest::tiles
