// Runs a Method on a state space. This is where the engine's templates are instantiated.
#pragma once

#include <functional>

#include <fewest/search.hpp>

#include "support/method.hpp"

namespace fewest::support {

// Passes each event on as a kind and a visit. Deepening has no state, so it names the first start,
// with the bound as its h.
template <class State, class Receiver>
struct Relay {
  const State& start;
  Receiver receive;

  void operator()(const event::Reached<State>& visit) { receive(Happening::reached, visit); }
  void operator()(const event::Repeated<State>& visit) { receive(Happening::repeated, visit); }
  void operator()(const event::Improved<State>& visit) { receive(Happening::improved, visit); }
  void operator()(const event::Pruned<State>& visit) { receive(Happening::pruned, visit); }
  void operator()(const event::Taken<State>& visit) { receive(Happening::taken, visit); }
  void operator()(const event::Expanded<State>& visit) { receive(Happening::expanded, visit); }
  void operator()(const event::Deepened& event) {
    receive(Happening::deepened, event::Visit<State>{.state = start, .h = event.bound});
  }
};

// The space must have `estimate(state)`, its heuristic, and `is_goal(state)`.
template <class Space>
detail::ResultOf<Space> run_method(Method method, const Space& space, detail::States<Space> starts,
                                   detail::States<Space> goals, const Options& options, auto& observer) {
  using State = typename Space::State;
  const auto goal = [&](const State& state) { return space.is_goal(state); };
  const auto estimate = [&](const State& state) {
    return method.algorithm == Algorithm::dijkstra ? cost_t<Space>{} : space.estimate(state);
  };
  return detail::metered(options, [&](detail::Meter& meter) {
    const auto run_with = [&]<class Tag>(Tag) {
      switch (method.algorithm) {
        case Algorithm::bfs: return detail::breadth_first<Tag>(space, starts, goal, meter, observer);
        case Algorithm::dfs: return detail::depth_first<Tag>(space, starts, goal, meter, observer);
        case Algorithm::bidirectional: return detail::both_ways<Tag>(space, starts, goals, meter, observer);
        default: return detail::best_first<Tag>(space, starts, goal, estimate, meter, observer);
      }
    };
    if (method.algorithm == Algorithm::ida) return detail::deepening(space, starts, goal, estimate, meter, observer);
    switch (method.visited) {
      case Visited::linear: return run_with(visited::linear{});
      case Visited::ordered: return run_with(visited::ordered{});
      case Visited::ranked: return run_with(visited::ranked{});
      default: return run_with(visited::hashed{});
    }
  });
}

}  // namespace fewest::support
