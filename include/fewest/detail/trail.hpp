// The path of a depth-first search: a stack of states that can say whether it holds one.
//
// Entries with the same hash are chained, newest first, so popping restores a chain's head.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <memory_resource>
#include <utility>
#include <vector>

#include <fewest/detail/hash.hpp>
#include <fewest/detail/meter.hpp>
#include <fewest/detail/visited_sets.hpp>

namespace fewest::detail {

template <class Space>
class Trail {
 public:
  using State = typename Space::State;
  Trail(const Space& space, Meter& meter) : space_(space), meter_(meter), entries_(&meter), heads_(&meter) {}

  // The depth at which the state lies, or `absent`.
  [[nodiscard]] std::size_t find(const State& state) const {
    if (entries_.empty()) return absent;
    std::size_t at = heads_[chain_of(state)];
    while (at != absent && entries_[at].state != state) at = entries_[at].older;
    return at;
  }

  // False if the memory budget does not allow it.
  [[nodiscard]] bool push(const State& state) {
    if (!meter_.make_room(entries_)) return false;
    if (entries_.size() == heads_.size()) {
      const std::size_t chains = std::max(heads_.size() * 4, least_chains);
      if (!meter_.affords(chains * sizeof(std::size_t))) return false;
      heads_.assign(chains, absent);
      for (std::size_t at = 0; at < entries_.size(); ++at) link(at);
    }
    entries_.push_back({state, absent});
    link(entries_.size() - 1);
    return true;
  }

  void pop() {
    assert(!entries_.empty());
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
  static constexpr std::size_t least_chains = 256;  // A power of two, as every later count is.

  struct Entry {
    State state;
    std::size_t older;
  };

  void link(std::size_t at) { entries_[at].older = std::exchange(heads_[chain_of(entries_[at].state)], at); }

  [[nodiscard]] std::size_t chain_of([[maybe_unused]] const State& state) const {
    if constexpr (hashable_space<Space>) {
      return static_cast<std::size_t>(hash_state(space_, state) & (heads_.size() - 1));
    } else {
      return 0;
    }
  }

  const Space& space_;
  Meter& meter_;
  std::pmr::vector<Entry> entries_;
  std::pmr::vector<std::size_t> heads_;
};

}  // namespace fewest::detail
