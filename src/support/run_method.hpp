// Runs a Method on a state space. This is where the engine's templates are instantiated.
#pragma once

#include <fmt/core.h>

#include <cassert>

#include <fewest/search.hpp>

namespace fewest::support {

// The method that will run. Only the generic engine has visited sets to choose from and events to
// observe, so asking for either turns `automatic` into its plainest exact algorithm. A generic
// algorithm's visited set is filled in. Throws Error for a choice that cannot be served.
inline Method resolve(Method method, bool moves_cost_the_same, bool is_observed) {
  const bool names_a_set = method.visited != VisitedSet::automatic;
  const bool has_no_set = method.algorithm == Algorithm::ida || method.algorithm == Algorithm::jps;
  if (names_a_set && has_no_set) {
    throw Error(ErrorCode::unsupported, fmt::format("{} has no visited set to choose", to_string(method.algorithm)),
                {{.option = "visited", .leave_out = true}});
  }
  if (is_observed && method.algorithm == Algorithm::jps)
    throw Error(ErrorCode::unsupported, "the steps of jps cannot be shown", {{"algorithm", "astar"}});
  if (has_no_set || (method == Method{} && !is_observed)) return method;

  if (method.algorithm == Algorithm::automatic)
    method.algorithm = moves_cost_the_same ? Algorithm::bfs : Algorithm::dijkstra;
  if (!names_a_set) method.visited = VisitedSet::hashed;
  return method;
}

// Whether a resolved method is one of the generic engine's.
constexpr bool is_generic(Method method) {
  return method.algorithm != Algorithm::automatic && method.algorithm != Algorithm::jps;
}

// Passes each event on as a kind and a visit, in the form that an EventObserver takes.
template <class State, class Receiver>
struct Relay {
  const State& start;
  Receiver receive;

  void operator()(const event::Reached<State>& visit) { receive(EventKind::reached, visit); }
  void operator()(const event::Repeated<State>& visit) { receive(EventKind::repeated, visit); }
  void operator()(const event::Improved<State>& visit) { receive(EventKind::improved, visit); }
  void operator()(const event::Pruned<State>& visit) { receive(EventKind::pruned, visit); }
  void operator()(const event::Taken<State>& visit) { receive(EventKind::taken, visit); }
  void operator()(const event::Expanded<State>& visit) { receive(EventKind::expanded, visit); }
  void operator()(const event::Deepened& event) {
    receive(EventKind::deepened, event::Visit<State>{.state = start, .h = event.bound});
  }
};

// The space must have `estimate(state)`, its heuristic, and `is_goal(state)`. The caller's
// Meter::run adds the statistics and any reason for stopping.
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
      case Algorithm::bidirectional: return detail::bidirectional<Tag>(space, starts, goals, meter, observer);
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
