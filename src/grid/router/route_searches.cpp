#include "grid/router/route_searches.hpp"

#include <algorithm>
#include <cassert>

namespace fewest::grid {

JumpView RouteSearches::jump_view(const Problem& problem) const {
  const SharedCache& cache = problem.cache;
  return {problem.view, *lines_, patches_ != nullptr ? cache.lengths_with_patches() : cache.lengths(), patches_};
}

CostRoute::Target RouteSearches::target_of(const Problem& problem, const Landmarks* landmarks) {
  if (landmarks == nullptr) return {problem.goals};
  return {problem.goals, bounds_.choose(*landmarks, problem.view, problem.starts[0], problem.goals)};
}

void RouteSearches::begin(Search search, const Problem& problem, const Landmarks* landmarks, Meter& meter) {
  const auto& [view, cache, starts, goals] = problem;
  search_ = search;
  held_before_ = meter.held();
  switch (search) {
    case Search::jps:
    case Search::jps_with_patches:
      assert((search == Search::jps) == (view.weights == nullptr));
      patches_ = search == Search::jps ? nullptr : cache.patches(view, meter);
      lines_ = patches_ != nullptr ? &patches_->lines() : cache.jump_lines(view, meter);
      if (lines_ != nullptr) jumps_.begin(jump_view(problem), starts, goals, meter);
      return;
    case Search::cost_sweep: return cost_sweep_.begin(view, starts, {goals}, meter);
    case Search::cost_sweep_with_landmarks:
      return cost_sweep_.begin(view, starts, target_of(problem, landmarks), meter);
    case Search::bucket_astar: return astar_.begin_route(view, starts, goals);
    case Search::sweep: return sweep_.begin(view.open, starts, goals, Tile::far, meter);
    case Search::two_bit_bfs: return two_bit_bfs_.begin(view.open, starts, goals);
    case Search::labels:
    case Search::hierarchy: assert(false && "hubs are tried before a search is chosen");
  }
}

void RouteSearches::begin_probe(const Problem& problem, std::size_t expansions) {
  search_ = Search::bucket_astar;
  astar_.begin_route(problem.view, problem.starts, problem.goals, expansions);
}

void RouteSearches::begin_lasting(const Problem& problem, const Landmarks* landmarks, Meter& meter) {
  begin(landmarks != nullptr ? Search::cost_sweep_with_landmarks : Search::cost_sweep, problem, landmarks, meter);
  cost_sweep_.commit();
}

Outcome RouteSearches::advance(const Problem& problem, Meter& meter) {
  switch (search_) {
    case Search::jps:
    case Search::jps_with_patches: return jumps_.advance(jump_view(problem), meter);
    case Search::bucket_astar: return astar_.advance(problem.view, meter);
    case Search::sweep: return sweep_.advance(problem.view.open, meter);
    case Search::two_bit_bfs: return two_bit_bfs_.advance(problem.view.open, meter);
    default: return cost_sweep_.advance(problem.view, meter);
  }
}

Waypoints RouteSearches::route(const Problem& problem) {
  switch (search_) {
    case Search::jps:
    case Search::jps_with_patches: return jumps_.route(jump_view(problem));
    case Search::bucket_astar: return astar_.route();
    case Search::two_bit_bfs: return two_bit_bfs_.route(problem.view.open);
    case Search::sweep: break;
    default: return cost_sweep_.route(problem.view);
  }
  const auto goal = std::ranges::find_if(problem.goals, [&](Cell cell) { return sweep_.at(cell).has_value(); });
  if (goal == problem.goals.end()) return {};
  const auto is_at = [&](Cell cell, std::int64_t distance) { return sweep_.at(cell) == distance; };
  return trace_back(*goal, sweep_.at(*goal).value_or(0), is_at);
}

// With patches, jumping gives up on a route that is too heavy for its lengths. A sweep gives up in winding
// corridors, or on a very long route.
Search RouteSearches::hand_over(Meter& meter) {
  if (search_ == Search::sweep) return Search::two_bit_bfs;
  if (search_ == Search::jps_with_patches) return Search::cost_sweep;
  assert(can_follow_edits());
  if (const std::size_t bytes = meter.held() - held_before_; bytes > meter.room()) {  // It would crowd the next.
    cost_sweep_ = {};
    meter.release(bytes);
  }
  return Search::bucket_astar;
}

void RouteSearches::follow(const Problem& problem, const Changes& changes, const Landmarks* landmarks, Meter& meter) {
  assert(can_follow_edits());
  cost_sweep_.follow(problem.view, changes, target_of(problem, landmarks), meter);
}

}  // namespace fewest::grid
