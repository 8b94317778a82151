// Iterative-deepening A* (Korf, 1985), on an explicit stack.
//
// A successor over the bound is dropped before it can be tested against the goal: a goal beyond the
// bound may not be the nearest. A successor that is already on the path is dropped too, so the
// search ends on any finite space.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <memory_resource>
#include <utility>
#include <vector>

#include <fewest/detail/answer.hpp>
#include <fewest/detail/trail.hpp>

namespace fewest {
namespace detail {

template <class Space>
ResultOf<Space> iterative_deepening(const Space& space, States<Space> starts, const auto& goal, const auto& heuristic,
                                    Meter& meter, auto& observer) {
  using State = typename Space::State;
  using Cost = cost_t<Space>;
  struct Entry {
    State state;
    Cost g, h;
    std::size_t depth, id, predecessor;

    [[nodiscard]] event::Visit<State> visit() const {
      return {state, id, predecessor, static_cast<double>(g), static_cast<double>(h)};
    }
  };
  std::pmr::vector<Entry> stack(&meter);
  Trail<Space> trail(space, meter);

  Cost next_bound{};
  bool deeper = false;  // Whether anything lies past the bound.
  const auto lower_next_bound = [&](Cost f) { next_bound = std::exchange(deeper, true) ? std::min(f, next_bound) : f; };
  for (const State& start : starts)
    if (const auto estimate = estimate_from(Cost{}, heuristic(start))) lower_next_bound(estimate->f);

  bool overflowed = false;  // Whether a path was dropped because the type cannot hold its cost.
  while (std::exchange(deeper, false)) {
    const Cost bound = next_bound;
    meter.progress.lower_bound = static_cast<double>(bound);
    notify<event::Deepened>(observer, [&] { return static_cast<double>(bound); });
    while (trail.size() > 0) trail.pop();

    std::size_t reached = 0;
    const auto reach = [&](const State& state, Cost g, std::size_t predecessor) {
      const auto estimate = estimate_from(g, heuristic(state));
      Entry entry{state, g, estimate ? estimate->h : Cost{}, trail.size(), reached, predecessor};
      const auto visit = [&] { return entry.visit(); };
      if (trail.find(state) != absent) return notify<event::Repeated<State>>(observer, visit);
      if (!estimate || estimate->f > bound) {
        if (estimate) lower_next_bound(estimate->f);
        return notify<event::Pruned<State>>(observer, visit);
      }
      if (!meter.make_room(stack)) return;
      notify<event::Reached<State>>(observer, visit);
      ++reached;
      stack.push_back(std::move(entry));
    };
    for (const State& start : starts) reach(start, Cost{}, reached);

    while (!stack.empty()) {
      const Entry top = std::move(stack.back());
      stack.pop_back();
      while (trail.size() > top.depth) trail.pop();
      if (meter.stopped() || !trail.push(top.state)) return {};
      notify<event::Taken<State>>(observer, [&] { return top.visit(); });
      if (is_goal(top.state, goal))
        return {.status = Status::found, .cost = top.g, .optimal = true, .path = trail.states()};
      if (!meter.expand()) return {};
      space.successors(top.state, [&](const State& next, MoveCost<Space> move = {}) {
        ++meter.stats.generated;
        if (const auto g = move.added_to(top.g)) return reach(next, *g, top.id);
        overflowed = overflowed || trail.find(next) == absent;
      });
      notify<event::Expanded<State>>(observer, [&] { return top.visit(); });
    }
    if (meter.stopped()) return {};
  }
  if (overflowed) throw_cost_overflow();
  return {};
}

}  // namespace detail

/// The cheapest path, in memory that grows only with its length, given a `heuristic(state)` that
/// never overestimates. It has no visited set, so it suits spaces with few ways to each state.
/// Dead ends, and costs too large for their type, are treated as by astar().
template <state_space Space, class Goal = typename Space::State, std::invocable<const typename Space::State&> Heuristic,
          class Observer = detail::NoObserver>
detail::ResultOf<Space> ida_star(const Space& space, const typename Space::State& start, const Goal& goal,
                                 const Heuristic& heuristic, const Options& options = {}, Observer&& observer = {}) {
  return detail::metered(options, [&](detail::Meter& meter) {
    return detail::iterative_deepening(space, {&start, 1}, goal, heuristic, meter, observer);
  });
}

}  // namespace fewest
