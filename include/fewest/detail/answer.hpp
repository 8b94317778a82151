#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <fewest/detail/cost.hpp>
#include <fewest/detail/tree.hpp>
#include <fewest/search/error.hpp>
#include <fewest/search/verify.hpp>

namespace fewest::detail {

// The result for a path that was found without adding up costs.
template <class Space>
ResultOf<Space> answer(const Space& space, std::vector<typename Space::State> path, bool optimal) {
  auto cost = static_cast<cost_t<Space>>(path.size() - 1);
  if constexpr (weighted_space<Space>) {
    const auto replayed = verify(space, path);
    if (!replayed) throw Error("the space's moves are inconsistent: the path found cannot be replayed");
    cost = *replayed;
  }
  return {.status = Status::found, .cost = cost, .optimal = optimal, .path = std::move(path)};
}

}  // namespace fewest::detail
