#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <fewest/detail/cost.hpp>
#include <fewest/search/space.hpp>

namespace fewest {

/// Replays a path. Returns its cost, or nothing if it is empty or takes a step that is not a move.
/// Throws Error if the space's Cost type cannot hold the cost.
template <state_space Space>
std::optional<cost_t<Space>> verify(const Space& space, const std::vector<typename Space::State>& path) {
  using Cost = cost_t<Space>;
  if (path.empty()) return std::nullopt;
  Cost total{};
  for (std::size_t i = 1; i < path.size(); ++i) {
    bool legal = false;
    std::optional<Cost> cheapest;
    space.successors(path[i - 1], [&](const typename Space::State& next, detail::MoveCost<Space> move = {}) {
      if (next != path[i]) return;
      legal = true;
      if (move.cost && !(cheapest && *cheapest <= *move.cost)) cheapest = move.cost;
    });
    if (!legal) return std::nullopt;
    const std::optional<Cost> sum = cheapest ? detail::add_costs(total, *cheapest) : std::nullopt;
    if (!sum) detail::throw_cost_overflow();
    total = *sum;
  }
  return total;
}

}  // namespace fewest
