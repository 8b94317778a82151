// Depth-first search: breadth-first search with a stack in place of the queue. A state is marked
// when it is pushed, so its last successor is the first to be explored.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

#include <fewest/detail/answer.hpp>
#include <fewest/detail/tree.hpp>

namespace fewest {
namespace detail {

template <class Visited, class Space>
ResultOf<Space> depth_first(const Space& space, States<Space> starts, const auto& goal, Meter& meter, auto& observer) {
  using State = typename Space::State;
  struct Entry {
    std::size_t id, depth;
  };
  Tree<Visited, Space> tree(space, meter);
  std::pmr::vector<Entry> stack(&meter);
  const auto push = [&](const State& state, std::size_t predecessor, std::size_t depth) {
    const auto verdict = tree.reach(state, predecessor, depth, observer);
    if (verdict.is_new && meter.make_room(stack)) stack.push_back({verdict.id, depth});
  };
  for (const State& start : starts) push(start, tree.size(), 0);

  while (!stack.empty() && !meter.stopped()) {
    const Entry top = stack.back();
    stack.pop_back();
    const State state = tree[top.id].state;
    notify<event::Taken<State>>(observer, [&] { return tree.visit(top.id, top.depth); });
    if (is_goal(state, goal)) return answer(space, tree.path_to(top.id), top.depth == 0);
    if (!meter.expand()) break;
    space.successors(state, [&](const State& next, cost_t<Space> /*cost*/ = {}) {
      ++meter.stats.generated;
      push(next, top.id, top.depth + 1);
    });
    notify<event::Expanded<State>>(observer, [&] { return tree.visit(top.id, top.depth); });
  }
  return {};
}

}  // namespace detail

/// Some path, seldom the shortest. `goal` is a state or a predicate.
template <class Visited = visited::automatic, state_space Space, class Goal = typename Space::State,
          class Observer = detail::NoObserver>
detail::ResultOf<Space> dfs(const Space& space, const typename Space::State& start, const Goal& goal,
                            const Options& options = {}, Observer&& observer = {}) {
  return detail::metered(options, [&](detail::Meter& meter) {
    return detail::depth_first<Visited>(space, {&start, 1}, goal, meter, observer);
  });
}

}  // namespace fewest
