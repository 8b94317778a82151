#pragma once

#include <functional>

#include <fewest/search/events.hpp>
#include <fewest/tiles/solver.hpp>

#include <fewest/search/method.hpp>

namespace fewest::tiles {

using Watcher = std::function<void(EventKind, const event::Visit<Board>&)>;

// Solves a board with an algorithm and a visited set of the generic engine.
Solution solve_plainly(const Board& board, const Board& goal, Method method, const Options& options = {},
                       const Watcher& watcher = {}, Metric metric = Metric::single_tile);

}  // namespace fewest::tiles
