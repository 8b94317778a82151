// The generic engine on Python's states. Each answer is a tuple of the fields of its class in fewest/search.py.
#include <nanobind/stl/optional.h>

#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

#include <fewest/search.hpp>

#include "core/call.hpp"
#include "core/records.hpp"
#include "core/shared.hpp"
#include "core/spaces.hpp"
#include "support/relay.hpp"

namespace fewest::python {
namespace {

nb::list list_of(const std::vector<PythonState>& states) {
  nb::list values;
  for (const PythonState& state : states) values.append(state.value);
  return values;
}

// An int, if it is a sum of ints.
nb::object cost_as_python(double cost, bool is_whole) {
  constexpr double first_inexact = 0x1p53;
  if (!is_whole) return nb::float_(cost);
  if (cost >= first_inexact)
    throw Error(ErrorCode::too_large, "a path costs 2**53 or more, which is too much to be exact: use floats");
  return nb::int_(static_cast<std::int64_t>(cost));
}

template <class Cost>
nb::tuple describe_path(const Result<PythonState, Cost>& result, bool is_whole) {
  return nb::make_tuple(to_python(result.status),
                        result ? cost_as_python(static_cast<double>(result.cost), is_whole) : nb::float_(HUGE_VAL),
                        list_of(result.path), result.optimal, to_python(result.stats));
}

// A function is a predicate, and anything else is a state.
struct GoalTest {
  GoalTest(const StepSpace& space, nb::handle goal) : predicate(goal) {
    if (PyCallable_Check(goal.ptr()) == 0) state = space.state_of(goal);
  }

  bool operator()(const PythonState& reached) const {
    return state ? reached == *state : is_true(call_python(predicate, reached.value));
  }

  nb::handle predicate;
  std::optional<PythonState> state;
};

struct Heuristic {
  nb::handle estimate;  // It may be None.

  double operator()(const PythonState& state) const {
    return estimate.is_none() ? 0 : number_in(call_python(estimate, state.value), "a heuristic's estimate");
  }
};

struct Observer {
  nb::handle observe;  // It may be None.

  void operator()(EventKind kind, const event::Visit<PythonState>& visit) const {
    if (observe.is_none()) return;
    const nb::handle state = visit.state.value;
    call_python(observe,
                to_python(kind, {state, visit.id, visit.predecessor, visit.g, visit.h, visit.probes, visit.backward}));
  }
};

// What the searches for one path are given. `more` is a heuristic, the predecessors, or None.
struct Problem {
  nb::handle start, successors, goal, more, observe;
};

Problem problem_in(const nb::tuple& given) { return {given[0], given[1], given[2], given[3], given[4]}; }

nb::tuple search_by_steps(std::string_view algorithm, std::string_view visited, const nb::tuple& given,
                          const Limits& limits) {
  const Problem problem = problem_in(given);
  const Method method = method_named(algorithm, visited);
  if (method.visited == VisitedSet::ranked) throw Error("visited: Python's states have no ranks");
  const bool is_hashed = method.visited == VisitedSet::automatic || method.visited == VisitedSet::hashed;
  const StepSpace space{problem.successors, problem.more, is_hashed};
  const PythonState start = space.state_of(problem.start);
  support::Relay<PythonState, Observer> observer{start, {problem.observe}};
  const auto search = [&](const Options& options) {
    if (method.algorithm == Algorithm::bidirectional)
      return bidirectional_bfs(space, start, space.state_of(problem.goal), options, observer);
    const GoalTest goal(space, problem.goal);
    if (method.algorithm == Algorithm::dfs) return dfs(space, start, goal, options, observer);
    if (method.visited == VisitedSet::linear) return bfs<visited::linear>(space, start, goal, options, observer);
    if (method.visited == VisitedSet::ordered) return bfs<visited::ordered>(space, start, goal, options, observer);
    return bfs(space, start, goal, options, observer);
  };
  return describe_path(run(limits, Work::interpreted, search), true);
}

nb::tuple search_by_costs(std::string_view name, bool weighted, const nb::tuple& given, const Limits& limits) {
  const Problem problem = problem_in(given);
  const auto algorithm = choice<Algorithm>(support::algorithm_names, "algorithm", name);
  bool are_costs_whole = true;
  const CostSpace space{{problem.successors, problem.more}, weighted, &are_costs_whole};
  const PythonState start = space.state_of(problem.start);
  support::Relay<PythonState, Observer> observer{start, {problem.observe}};
  const auto result = run(limits, Work::interpreted, [&](const Options& options) {
    if (algorithm == Algorithm::bidirectional)
      return bidirectional_dijkstra(space, start, space.state_of(problem.goal), options, observer);
    const GoalTest goal(space, problem.goal);
    if (algorithm == Algorithm::ida) return ida_star(space, start, goal, Heuristic{problem.more}, options, observer);
    return astar(space, start, goal, Heuristic{problem.more}, options, observer);
  });
  return describe_path(result, are_costs_whole);
}

// The status; the states, their costs and their predecessors, among which a start is its own; and the statistics.
nb::tuple find_distances(const nb::tuple& given_starts, nb::handle successors, bool weighted,
                         std::optional<double> max_cost, const Limits& limits) {
  bool are_costs_whole = true;
  const CostSpace space{{successors}, weighted, &are_costs_whole};
  std::vector<PythonState> starts;
  for (const nb::handle start : given_starts) starts.push_back(space.state_of(start));
  const auto found = run(limits, Work::interpreted,
                         [&](const Options& options) { return distances(space, starts, options, max_cost); });
  nb::list states, costs, predecessors;
  found.for_each([&](const PythonState& state, double cost) {
    states.append(state.value);
    costs.append(cost_as_python(cost, are_costs_whole));
    predecessors.append(found.predecessor(state).value_or(state).value);
  });
  return nb::make_tuple(to_python(found.status), states, costs, predecessors, to_python(found.stats));
}

// Python's int, for counting paths.
struct BigCount {
  explicit BigCount(int small) : value(nb::int_(small)) {}
  explicit BigCount(nb::object big) : value(std::move(big)) {}
  BigCount operator+(const BigCount& other) const { return BigCount(value + other.value); }

  nb::object value;
};

nb::tuple find_shortest_paths(const nb::tuple& given, bool weighted, const Limits& limits) {
  const Problem problem = problem_in(given);
  bool are_costs_whole = true;
  const CostSpace space{{problem.successors}, weighted, &are_costs_whole};
  const auto paths = run(limits, Work::interpreted, [&](const Options& options) {
    return shortest_paths(space, space.state_of(problem.start), GoalTest(space, problem.goal), options);
  });
  return nb::make_tuple(to_python(paths.status),
                        paths ? cost_as_python(paths.cost, are_costs_whole) : nb::float_(HUGE_VAL),
                        paths.count<BigCount>().value, list_of(paths.states), paths.next, to_python(paths.stats));
}

nb::tuple count_layers(const nb::tuple& given, std::size_t max_depth, const Limits& limits) {
  const Problem problem = problem_in(given);
  const StepSpace space{problem.successors};
  const auto counted = run(limits, Work::interpreted, [&](const Options& options) {
    return layers(space, space.state_of(problem.start), options, max_depth);
  });
  return nb::make_tuple(to_python(counted.status), counted.counts, list_of(counted.farthest), to_python(counted.stats));
}

nb::object verify_path(const nb::tuple& given_path, nb::handle successors, bool weighted) {
  bool are_costs_whole = true;
  const CostSpace space{{successors}, weighted, &are_costs_whole};
  std::vector<PythonState> path;
  for (const nb::handle state : given_path) path.push_back(space.state_of(state));
  const std::optional<double> cost = verify(space, path);
  return cost ? cost_as_python(*cost, are_costs_whole) : nb::none();
}

}  // namespace

void bind_searches(nb::module_& module) {
  module.def("search_by_steps", search_by_steps)
      .def("search_by_costs", search_by_costs)
      .def("distances", find_distances)
      .def("shortest_paths", find_shortest_paths)
      .def("layers", count_layers)
      .def("verify", verify_path);
}

}  // namespace fewest::python
