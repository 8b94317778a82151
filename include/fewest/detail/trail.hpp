// The path of a depth-first search: a stack of states that can say whether it holds one.
//
// Entries with the same hash are chained, newest first, so popping restores a chain's head.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

#include <fewest/detail/hash.hpp>
#include <fewest/detail/indexes.hpp>
#include <fewest/detail/meter.hpp>

namespace fewest::detail {

template <class Space>
class Trail {
 public:
  using State = typename Space::State;
  Trail(const Space& space, Meter& meter) : space_(space), entries_(&meter), heads_(256, absent, &meter) {}

  // The depth at which the state lies, or `absent`.
  [[nodiscard]] std::size_t find(const State& state) const {
    std::size_t at = heads_[chain_of(state)];
    while (at != absent && entries_[at].state != state) at = entries_[at].older;
    return at;
  }

  void push(const State& state) {
    entries_.push_back({state, absent});
    if (entries_.size() <= heads_.size()) return link(entries_.size() - 1);
    heads_.assign(heads_.size() * 4, absent);
    for (std::size_t at = 0; at < entries_.size(); ++at) link(at);
  }

  void pop() {
    heads_[chain_of(entries_.back().state)] = entries_.back().older;
    entries_.pop_back();
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  [[nodiscard]] std::vector<State> states() const {
    std::vector<State> path;
    path.reserve(entries_.size());
    for (const Entry& entry : entries_) path.push_back(entry.state);
    return path;
  }

 private:
  struct Entry {
    State state;
    std::size_t older;
  };

  void link(std::size_t at) { entries_[at].older = std::exchange(heads_[chain_of(entries_[at].state)], at); }

  [[nodiscard]] std::size_t chain_of([[maybe_unused]] const State& state) const {
    if constexpr (hashable_space<Space>) {
      return hash_state(space_, state) & (heads_.size() - 1);
    } else {
      return 0;
    }
  }

  const Space& space_;
  std::pmr::vector<Entry> entries_;
  std::pmr::vector<std::size_t> heads_;
};

}  // namespace fewest::detail
