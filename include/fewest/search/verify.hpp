#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <fewest/search/space.hpp>

namespace fewest {

/// Replays a path. Returns its cost, or nothing if it is empty or takes a step that is not a move.
template <state_space Space>
std::optional<cost_t<Space>> verify(const Space& space, const std::vector<typename Space::State>& path) {
  using Cost = cost_t<Space>;
  if (path.empty()) return std::nullopt;
  Cost total{};
  for (std::size_t i = 1; i < path.size(); ++i) {
    bool legal = false;
    Cost cheapest{};
    space.successors(path[i - 1], [&](const typename Space::State& next, detail::MoveCost<Space> move = {}) {
      if (next != path[i] || (legal && cheapest <= move.cost)) return;
      legal = true;
      cheapest = move.cost;
    });
    if (!legal) return std::nullopt;
    total += cheapest;
  }
  return total;
}

}  // namespace fewest
