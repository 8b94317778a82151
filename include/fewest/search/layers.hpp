// Counts the states at each distance from a start, by a complete breadth-first search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include <fewest/detail/tree.hpp>
#include <fewest/detail/two_bit_layers.hpp>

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

// Counts by storing every state. False if it gave up because there are more than `most_states`.
template <class Visited, class Space>
bool count_stored(const Space& space, const typename Space::State& start, std::size_t max_depth,
                  std::uint64_t most_states, Meter& meter, Layers<typename Space::State>& answer) {
  using State = typename Space::State;
  Tree<Visited, Space> tree(space, meter);
  if (!tree.add(start, 0).is_new) return true;
  std::size_t begin = 0;
  for (std::size_t end = 1;; begin = std::exchange(end, tree.size())) {
    answer.counts.push_back(end - begin);
    if (answer.counts.size() > max_depth) break;
    meter.progress.lower_bound = static_cast<double>(answer.counts.size() - 1);
    for (std::size_t id = begin; id < end; ++id) {
      if (tree.size() > most_states) return false;
      if (!meter.expand()) return true;
      const State state = tree[id].state;
      space.successors(state, [&](const State& next, cost_t<Space> /*cost*/ = {}) {
        ++meter.stats.generated;
        tree.add(next, id);
      });
    }
    if (meter.stopped()) return true;
    if (tree.size() == end) break;
  }
  for (std::size_t id = begin; id < tree.size(); ++id) answer.farthest.push_back(tree[id].state);
  answer.status = Status::complete;
  return true;
}

template <class Space>
void count_ranked(const Space& space, const typename Space::State& start, std::size_t max_depth, Meter& meter,
                  Layers<typename Space::State>& answer) {
  if (!meter.affords(TwoBitLayers<Space>::bytes_for(space))) return;
  TwoBitLayers<Space> search(space, start, meter);
  answer.counts = {1};
  for (std::uint64_t count = 0; answer.counts.size() <= max_depth && (count = search.advance()) > 0;) {
    meter.progress.lower_bound = static_cast<double>(answer.counts.size());
    answer.counts.push_back(count);
  }
  if (meter.stopped()) return;
  search.for_each_in_layer([&](const typename Space::State& state) { answer.farthest.push_back(state); });
  answer.status = Status::complete;
}

// Storing the states is the cheaper way while they are a tiny share of the ranks, as they may stay.
template <class Visited, class Space>
void count_layers(const Space& space, const typename Space::State& start, std::size_t max_depth, Meter& meter,
                  Layers<typename Space::State>& answer) {
  if constexpr (std::same_as<Visited, visited::ranked>) {
    count_ranked(space, start, max_depth, meter, answer);
  } else if constexpr (std::same_as<Visited, visited::automatic> && ranked_space<Space>) {
    constexpr std::uint64_t ranks_per_stored_state = 1024;  // So a wasted attempt costs little beside the array.
    const std::uint64_t most_stored = space.size() / ranks_per_stored_state;
    if (!hashable_space<Space> || !count_stored<Visited>(space, start, max_depth, most_stored, meter, answer))
      count_ranked(space, start, max_depth, meter, answer);
  } else {
    count_stored<Visited>(space, start, max_depth, std::numeric_limits<std::uint64_t>::max(), meter, answer);
  }
}

}  // namespace detail

/// How many states lie at each number of moves from `start`, as far as `max_depth`. A ranked_space
/// takes two bits a state, and is searched on Options::threads threads.
template <class Visited = visited::automatic, state_space Space>
Layers<typename Space::State> layers(const Space& space, const typename Space::State& start,
                                     const Options& options = {},
                                     std::size_t max_depth = std::numeric_limits<std::size_t>::max()) {
  detail::Meter meter(options);
  Layers<typename Space::State> answer;
  meter.run(answer, [&] { detail::count_layers<Visited>(space, start, max_depth, meter, answer); });
  return answer;
}

}  // namespace fewest
