// Runs a Method on a state space. This is where the engine's templates are instantiated.
#pragma once

#include <cassert>

#include <fewest/search.hpp>

#include "support/relay.hpp"
#include "support/resolve_method.hpp"

namespace fewest::support {

// The space must have `estimate(state)`, its heuristic, and `is_goal(state)`, and if it is weighted,
// `moves_cost_the_same()`. The caller's Meter::run adds the statistics and any reason for stopping.
template <class Space>
detail::ResultOf<Space> run_method(Method method, const Space& space, detail::States<Space> starts,
                                   detail::States<Space> goals, detail::Meter& meter, auto& observer) {
  assert(is_generic(method));
  using State = typename Space::State;
  const auto goal = [&](const State& state) { return space.is_goal(state); };
  const auto estimate = [&](const State& state) {
    return method.algorithm == Algorithm::dijkstra ? cost_t<Space>{} : space.estimate(state);
  };
  const auto run_with = [&]<class Tag>(Tag) {
    switch (method.algorithm) {
      case Algorithm::bfs: return detail::breadth_first<Tag>(space, starts, goal, meter, observer);
      case Algorithm::dfs: return detail::depth_first<Tag>(space, starts, goal, meter, observer);
      case Algorithm::bidirectional:
        if constexpr (weighted_space<Space>) {
          if (!space.moves_cost_the_same())
            return detail::BidirectionalDijkstra<Tag, Space>(space, meter).run(starts, goals, observer);
        }
        return detail::bidirectional<Tag>(space, starts, goals, meter, observer);
      default: return detail::best_first<Tag>(space, starts, goal, estimate, meter, observer);
    }
  };
  if (method.algorithm == Algorithm::ida)
    return detail::iterative_deepening(space, starts, goal, estimate, meter, observer);
  switch (method.visited) {
    case VisitedSet::linear: return run_with(visited::linear{});
    case VisitedSet::ordered: return run_with(visited::ordered{});
    case VisitedSet::ranked: return run_with(visited::ranked{});
    default: return run_with(visited::hashed{});
  }
}

}  // namespace fewest::support
