// Breadth-first search. The array of nodes is the queue: its head is the next id to expand, and its
// tail is the end of the array.
#pragma once

#include <cstddef>
#include <optional>

#include <fewest/detail/answer.hpp>
#include <fewest/detail/tree.hpp>

namespace fewest {
namespace detail {

// Whether every move seen so far has cost the same, in which case the fewest moves are the cheapest.
template <class Cost>
struct EqualCosts {
  bool any = false;
  bool equal = true;
  std::optional<Cost> last{};

  void see(const std::optional<Cost>& cost) {
    equal = equal && (!any || cost == last);
    any = true;
    last = cost;
  }
};

template <class Visited, class Space>
ResultOf<Space> breadth_first(const Space& space, States<Space> starts, const auto& goal, Meter& meter,
                              auto& observer) {
  using State = typename Space::State;
  using Cost = cost_t<Space>;
  Tree<Visited, Space> tree(space, meter);
  for (const State& start : starts) tree.reach(start, tree.size(), 0, observer);

  EqualCosts<Cost> costs;
  std::size_t depth = 0;
  for (std::size_t head = 0, layer_end = tree.size(); head < tree.size() && !meter.stopped(); ++head) {
    if (head == layer_end) {
      layer_end = tree.size();
      ++depth;
      if (!weighted_space<Space>) meter.progress.lower_bound = static_cast<double>(depth);
    }
    const State state = tree[head].state;  // A copy, because the array may move as it grows.
    notify<event::Taken<State>>(observer, [&] { return tree.visit(head, depth); });
    if (is_goal(state, goal)) return answer(space, tree.path_to(head), costs.equal);
    if (!meter.expand()) break;
    space.successors(state, [&](const State& next, MoveCost<Space> move = {}) {
      ++meter.stats.generated;
      if (weighted_space<Space>) costs.see(move.cost);
      tree.reach(next, head, depth + 1, observer);
    });
    notify<event::Expanded<State>>(observer, [&] { return tree.visit(head, depth); });
  }
  return {};
}

}  // namespace detail

/// The path with the fewest moves. `goal` is a state or a predicate. Where moves differ in cost the
/// path may not be the cheapest, and is then not marked optimal.
template <class Visited = visited::automatic, state_space Space, class Goal = typename Space::State,
          class Observer = detail::NoObserver>
detail::ResultOf<Space> bfs(const Space& space, const typename Space::State& start, const Goal& goal,
                            const Options& options = {}, Observer&& observer = {}) {
  return detail::metered(options, [&](detail::Meter& meter) {
    return detail::breadth_first<Visited>(space, {&start, 1}, goal, meter, observer);
  });
}

}  // namespace fewest
