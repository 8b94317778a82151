// A* (Hart, Nilsson and Raphael, 1968) on a binary heap.
//
// A state that is reached more cheaply is pushed again, even after its expansion, and its stale
// entry is skipped. So the heuristic need only be admissible, not consistent.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <memory_resource>
#include <vector>

#include <fewest/detail/answer.hpp>
#include <fewest/detail/tree.hpp>

namespace fewest {
namespace detail {

template <class Cost>
struct HeapEntry {
  Cost f, g;
  std::size_t id;

  // Least f first; of equals the one farthest along, then the oldest.
  bool operator<(const HeapEntry& other) const {
    if (f != other.f) return f > other.f;
    return g != other.g ? g < other.g : id > other.id;
  }
};

template <class Visited, class Space>
ResultOf<Space> best_first(const Space& space, States<Space> starts, const auto& goal, const auto& heuristic,
                           Meter& meter, auto& observer) {
  using State = typename Space::State;
  using Cost = cost_t<Space>;
  Tree<Visited, Space> tree(space, meter);
  std::pmr::vector<Cost> best(&meter);  // The least g of each node.
  std::pmr::vector<HeapEntry<Cost>> heap(&meter);
  std::pmr::vector<State> too_costly(&meter);  // Offered at a cost that the type cannot hold.

  const auto reach = [&](const State& state, std::size_t predecessor, Cost g) {
    if (!meter.make_room(best) || !meter.make_room(heap)) return;
    const auto verdict = tree.add(state, predecessor);
    if (verdict.id == absent) return;
    Cost h{};
    const auto visit = [&] {
      return event::Visit<State>{state,         verdict.id, predecessor, static_cast<double>(g), static_cast<double>(h),
                                 verdict.probes};
    };
    if (!verdict.is_new && best[verdict.id] <= g) return notify<event::Repeated<State>>(observer, visit);
    const auto estimate = estimate_from(g, heuristic(state));
    if (estimate) h = estimate->h;
    if (verdict.is_new) {
      best.push_back(g);
      notify<event::Reached<State>>(observer, visit);
    } else {
      best[verdict.id] = g;
      tree[verdict.id].predecessor = predecessor;
      notify<event::Improved<State>>(observer, visit);
    }
    if (!estimate) return;
    heap.push_back({estimate->f, g, verdict.id});
    std::push_heap(heap.begin(), heap.end());
  };
  for (const State& start : starts) reach(start, tree.size(), Cost{});

  // Once the memory budget has dropped a successor, a goal that comes next may not be the nearest.
  while (!heap.empty() && !meter.stopped()) {
    std::pop_heap(heap.begin(), heap.end());
    const HeapEntry<Cost> top = heap.back();
    heap.pop_back();
    if (best[top.id] < top.g) continue;
    meter.progress.lower_bound = static_cast<double>(top.f);
    const State state = tree[top.id].state;
    const auto visit = [&] {
      return event::Visit<State>{state, top.id, tree[top.id].predecessor, static_cast<double>(top.g),
                                 static_cast<double>(top.f - top.g)};
    };
    notify<event::Taken<State>>(observer, visit);
    if (is_goal(state, goal))
      return {.status = Status::found, .cost = top.g, .optimal = true, .path = tree.path_to(top.id)};
    if (!meter.expand()) break;
    space.successors(state, [&](const State& next, MoveCost<Space> move = {}) {
      ++meter.stats.generated;
      if (const auto g = move.added_to(top.g)) return reach(next, top.id, *g);
      if (meter.make_room(too_costly)) too_costly.push_back(next);
    });
    notify<event::Expanded<State>>(observer, visit);
  }
  // The goal is proven out of reach only if every state on offer was reached in some cheaper way.
  for (const State& state : too_costly)
    if (!meter.stopped() && tree.find(state) == absent) throw_cost_overflow();
  return {};
}

}  // namespace detail

/// The cheapest path, given a `heuristic(state)` that never overestimates the cost still to come.
/// It may mark a dead end with infinity, or by returning the greatest Cost as a Cost. Throws
/// Error if the answer depends on a path that costs more than that type can hold.
template <class Visited = visited::automatic, state_space Space, class Goal = typename Space::State,
          std::invocable<const typename Space::State&> Heuristic, class Observer = detail::NoObserver>
detail::ResultOf<Space> astar(const Space& space, const typename Space::State& start, const Goal& goal,
                              const Heuristic& heuristic, const Options& options = {}, Observer&& observer = {}) {
  return detail::metered(options, [&](detail::Meter& meter) {
    return detail::best_first<Visited>(space, {&start, 1}, goal, heuristic, meter, observer);
  });
}

}  // namespace fewest
