// Breadth-first search from both ends, a whole layer at a time, on the side with the smaller layer.
//
// Whole layers are what make the first meeting a shortest path. While the sides, complete to depths
// a and b, share no state, every path is longer than a + b; a meeting in the next layer has exactly
// a + b + 1 moves. Sides that took turns state by state could meet too early.
#pragma once

#include <cstddef>
#include <utility>

#include <fewest/detail/answer.hpp>
#include <fewest/detail/tree.hpp>

namespace fewest {
namespace detail {

template <class Visited, class Space>
struct Side {
  Tree<Visited, Space> tree;
  bool backward;
  std::size_t head = 0;
  std::size_t depth = 0;

  [[nodiscard]] std::size_t waiting() const { return tree.size() - head; }

  void neighbours(const Space& space, const typename Space::State& state, auto emit) const {
    if constexpr (requires { space.predecessors(state, emit); }) {
      if (backward) return space.predecessors(state, emit);
    }
    space.successors(state, emit);
  }
};

template <class Visited, class Space>
ResultOf<Space> bidirectional(const Space& space, States<Space> starts, States<Space> goals, Meter& meter,
                              auto& observer) {
  using State = typename Space::State;
  Side<Visited, Space> forward{{space, meter}, false};
  Side<Visited, Space> backward{{space, meter}, true};
  const auto join_at = [&](std::size_t forward_id, std::size_t backward_id) {
    auto path = forward.tree.path_through(forward_id, backward.tree, backward_id);
    const bool optimal = !weighted_space<Space> || path.size() == 1;
    return answer(space, std::move(path), optimal);
  };

  for (const State& start : starts) forward.tree.reach(start, forward.tree.size(), 0, observer);
  for (const State& goal : goals) {
    const std::size_t goal_id = backward.tree.reach(goal, backward.tree.size(), 0, observer, true).id;
    if (meter.stopped()) return {};
    if (const std::size_t start_id = forward.tree.find(goal); start_id != absent) return join_at(start_id, goal_id);
  }

  while (forward.waiting() > 0 && backward.waiting() > 0) {
    auto& side = forward.waiting() <= backward.waiting() ? forward : backward;
    auto& other = side.backward ? forward : backward;
    for (const std::size_t layer_end = side.tree.size(); side.head < layer_end; ++side.head) {
      const State state = side.tree[side.head].state;
      const auto visit = [&] { return side.tree.visit(side.head, side.depth, side.backward); };
      notify<event::Taken<State>>(observer, visit);
      if (!meter.expand()) return {};
      std::size_t meeting = absent;
      side.neighbours(space, state, [&](const State& next, cost_t<Space> /*cost*/ = {}) {
        if (meeting != absent) return;
        ++meter.stats.generated;
        if (side.tree.reach(next, side.head, side.depth + 1, observer, side.backward).is_new)
          meeting = other.tree.find(next);
      });
      notify<event::Expanded<State>>(observer, visit);
      const std::size_t newest = side.tree.size() - 1;
      if (meeting != absent) return side.backward ? join_at(meeting, newest) : join_at(newest, meeting);
    }
    ++side.depth;
    if (!weighted_space<Space>) meter.progress.lower_bound = static_cast<double>(forward.depth + backward.depth + 1);
  }
  return {};
}

}  // namespace detail

/// The path with the fewest moves, searched from both ends. The goal must be a state. Costs are
/// ignored, so in a weighted space the path is not marked optimal.
template <class Visited = visited::automatic, reversible_space Space, class Observer = detail::NoObserver>
detail::ResultOf<Space> bidirectional_bfs(const Space& space, const typename Space::State& start,
                                          const typename Space::State& goal, const Options& options = {},
                                          Observer&& observer = {}) {
  return detail::metered(options, [&](detail::Meter& meter) {
    return detail::bidirectional<Visited>(space, {&start, 1}, {&goal, 1}, meter, observer);
  });
}

}  // namespace fewest
