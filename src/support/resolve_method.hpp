#pragma once

#include <fmt/core.h>

#include <fewest/search/error.hpp>
#include <fewest/search/method.hpp>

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

}  // namespace fewest::support
