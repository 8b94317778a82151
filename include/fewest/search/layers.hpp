// Counts the states at each distance from a start, by a complete breadth-first search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <fewest/detail/tree.hpp>

namespace fewest {

/// The answer of layers(). If a budget stops the count, it holds the layers that were finished.
template <class State>
struct Layers {
  Status status = Status::unreachable;
  std::vector<std::uint64_t> counts{};  ///< counts[d] states are exactly d moves from the start.
  std::vector<State> farthest{};        ///< The states of the last layer, if the count is complete.
  Stats stats{};

  explicit operator bool() const { return status == Status::complete; }
};

namespace detail {

template <class Visited, class Space>
void count_stored(const Space& space, const typename Space::State& start, std::size_t max_depth, Meter& meter,
                  Layers<typename Space::State>& answer) {
  using State = typename Space::State;
  Tree<Visited, Space> tree(space, meter);
  tree.add(start, 0);
  std::size_t begin = 0;
  for (std::size_t end = 1;; begin = std::exchange(end, tree.size())) {
    answer.counts.push_back(end - begin);
    if (answer.counts.size() > max_depth) break;
    meter.progress.lower_bound = static_cast<double>(answer.counts.size() - 1);
    for (std::size_t id = begin; id < end; ++id) {
      if (!meter.expand()) return;
      const State state = tree[id].state;
      space.successors(state, [&](const State& next, cost_t<Space> /*cost*/ = {}) {
        ++meter.stats.generated;
        tree.add(next, id);
      });
    }
    if (tree.size() == end) break;
  }
  for (std::size_t id = begin; id < tree.size(); ++id) answer.farthest.push_back(tree[id].state);
  answer.status = Status::complete;
}

}  // namespace detail

/// How many states lie at each number of moves from `start`, as far as `max_depth`.
template <class Visited = visited::automatic, state_space Space>
Layers<typename Space::State> layers(const Space& space, const typename Space::State& start,
                                     const Options& options = {},
                                     std::size_t max_depth = std::numeric_limits<std::size_t>::max()) {
  detail::Meter meter(options);
  Layers<typename Space::State> answer;
  meter.run(answer, [&] { detail::count_stored<Visited>(space, start, max_depth, meter, answer); });
  return answer;
}

}  // namespace fewest
