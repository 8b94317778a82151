#pragma once

#include <functional>

#include <fewest/grid/router.hpp>
#include <fewest/search/events.hpp>

#include <fewest/search/method.hpp>

namespace fewest::grid {

using Watcher = std::function<void(EventKind, const event::Visit<Cell>&)>;

// Whether every step costs the same, so that the fewest steps are the cheapest route.
bool steps_cost_the_same(const Map& map, const Rules& rules);

// Finds a route with an algorithm and a visited set of the generic engine. With a watcher, a
// blocked goal is searched for all the same, as the textbook's program does.
Route route_plainly(const Map& map, const Rules& rules, const Ends& from, const Ends& to, Method method,
                    const Options& options = {}, const Watcher& watcher = {});

}  // namespace fewest::grid
