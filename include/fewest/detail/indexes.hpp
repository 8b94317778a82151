// The tables behind the visited tags. Each maps a state to its id, and none stores a state: they
// look it up in the search's one array of nodes.
//
//   find(state)   the state's id, or `absent`
//   add(state)    the same, but an absent state is entered as the next node, nodes.size()
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include <fewest/detail/hash.hpp>
#include <fewest/detail/meter.hpp>
#include <fewest/search/error.hpp>
#include <fewest/search/space.hpp>
#include <fewest/search/visited.hpp>

namespace fewest::detail {

inline constexpr std::size_t absent = ~std::size_t{0};

template <class State>
struct Node {
  State state;
  std::size_t predecessor;
};

template <class Space>
using Nodes = std::pmr::vector<Node<typename Space::State>>;

template <class Tag, class Space>
class Index;

// No memory of its own; half the nodes are compared for a repeat, and all for a new state.
template <class Space>
class Index<visited::linear, Space> {
 public:
  using State = typename Space::State;
  Index(const Space& /*space*/, const Nodes<Space>& nodes, Meter& meter) : nodes_(nodes), meter_(meter) {}

  std::size_t find(const State& state) {
    std::size_t id = 0;
    while (id < nodes_.size() && nodes_[id].state != state) ++id;
    const bool known = id < nodes_.size();
    meter_.stats.probes += id + (known ? 1 : 0);
    return known ? id : absent;
  }
  std::size_t add(const State& state) { return find(state); }

 private:
  const Nodes<Space>& nodes_;
  Meter& meter_;
};

// A tree of ids, 40 bytes each. The id `absent` stands for the state being looked up.
template <class Space>
class Index<visited::ordered, Space> {
 public:
  using State = typename Space::State;
  Index(const Space& /*space*/, const Nodes<Space>& nodes, Meter& meter)
      : nodes_(nodes), meter_(meter), tree_(Less{this}, &meter) {}

  std::size_t find(const State& state) {
    sought_ = &state;
    place_ = tree_.lower_bound(absent);
    return place_ == tree_.end() || less(absent, *place_) ? absent : *place_;
  }

  std::size_t add(const State& state) {
    const std::size_t id = find(state);
    if (id == absent) tree_.insert(place_, nodes_.size());
    return id;
  }

 private:
  struct Less {
    Index* index;
    bool operator()(std::size_t a, std::size_t b) const { return index->less(a, b); }
  };

  bool less(std::size_t a, std::size_t b) {
    ++meter_.stats.probes;
    return (a < nodes_.size() ? nodes_[a].state : *sought_) < (b < nodes_.size() ? nodes_[b].state : *sought_);
  }

  const Nodes<Space>& nodes_;
  Meter& meter_;
  const State* sought_ = nullptr;
  std::pmr::set<std::size_t, Less> tree_;
  typename std::pmr::set<std::size_t, Less>::iterator place_;
};

// Open addressing in groups of eight slots, 5 bytes a slot, at most three quarters full.
//
// Each slot has a tag byte: zero while empty, else a set top bit and seven bits of the hash. One
// word holds a group's tags, so a new state is nearly always recognised from that word alone.
// A slot keeps the low 32 bits of an id; in a search with more nodes, each id that fits is tried.
template <class Space>
class Index<visited::hashed, Space> {
 public:
  using State = typename Space::State;
  Index(const Space& space, const Nodes<Space>& nodes, Meter& meter)
      : space_(space), nodes_(nodes), meter_(meter), tags_(2, &meter), ids_(16, &meter) {}

  std::size_t find(const State& state) { return look_up<false>(state); }

  std::size_t add(const State& state) {
    if (nodes_.size() >= tags_.size() * 6) [[unlikely]]
      grow();
    return look_up<true>(state);
  }

 private:
  static constexpr std::uint64_t low_bits = 0x0101'0101'0101'0101;
  static constexpr std::uint64_t top_bits = low_bits << 7;

  static std::uint64_t tag_of(std::uint64_t hash) { return hash >> 57 | 0x80; }
  static std::size_t first_slot(std::uint64_t flags) { return static_cast<std::size_t>(std::countr_zero(flags)) / 8; }

  template <bool Add>
  std::size_t look_up(const State& state) {
    const std::uint64_t hash = hash_state(space_, state);
    const std::size_t mask = tags_.size() - 1;
    for (std::size_t group = hash & mask;; group = (group + 1) & mask) {
      ++meter_.stats.probes;
      const std::uint64_t tags = tags_[group];
      const std::uint64_t difference = tags ^ (tag_of(hash) * low_bits);
      // A zero byte of the difference borrows when one is subtracted from it.
      for (auto alike = (difference - low_bits) & ~difference & top_bits; alike != 0; alike &= alike - 1) {
        for (std::uint64_t id = ids_[group * 8 + first_slot(alike)]; id < nodes_.size(); id += std::uint64_t{1} << 32)
          if (nodes_[id].state == state) return id;
      }
      if ((~tags & top_bits) == 0) continue;
      if (Add) put(group, hash, nodes_.size());
      return absent;
    }
  }

  void put(std::size_t group, std::uint64_t hash, std::size_t id) {
    const std::size_t slot = first_slot(~tags_[group] & top_bits);
    tags_[group] |= tag_of(hash) << slot * 8;
    ids_[group * 8 + slot] = static_cast<std::uint32_t>(id);
  }

  // The nodes say what the table held, so the old table is freed before the new one is made.
  [[gnu::noinline]] void grow() {
    const std::size_t groups = tags_.size() * (tags_.size() < 32768 ? 4 : 2);
    ids_ = std::pmr::vector<std::uint32_t>(&meter_);
    tags_.assign(groups, 0);
    ids_.resize(groups * 8);
    for (std::size_t id = 0; id < nodes_.size(); ++id) {
      const std::uint64_t hash = hash_state(space_, nodes_[id].state);
      std::size_t group = hash & (groups - 1);
      while ((~tags_[group] & top_bits) == 0) group = (group + 1) & (groups - 1);
      put(group, hash, id);
    }
  }

  const Space& space_;
  const Nodes<Space>& nodes_;
  Meter& meter_;
  std::pmr::vector<std::uint64_t> tags_;
  std::pmr::vector<std::uint32_t> ids_;
};

// An array indexed by rank, 8 bytes a state, in pages that are made when first touched.
template <class Space>
class Index<visited::ranked, Space> {
 public:
  using State = typename Space::State;
  Index(const Space& space, const Nodes<Space>& nodes, Meter& meter)
      : space_(space),
        nodes_(nodes),
        meter_(meter),
        size_(static_cast<std::uint64_t>(space.size())),
        pool_(&meter),
        pages_(&meter),
        far_pages_(&meter) {
    if (size_ / page_size < most_listed_pages) pages_.resize(size_ / page_size + 1);
  }

  std::size_t find(const State& state) { return place_of(state); }

  std::size_t add(const State& state) {
    std::size_t& place = place_of(state);
    return place == absent ? std::exchange(place, nodes_.size()) : place;
  }

 private:
  static constexpr std::size_t page_size = 128;
  static constexpr std::size_t most_listed_pages = std::size_t{1} << 22;

  std::size_t& place_of(const State& state) {
    ++meter_.stats.probes;
    const auto rank = static_cast<std::uint64_t>(space_.rank(state));
    if (rank >= size_) throw Error("a state's rank is not below the space's size()");
    std::size_t*& page = pages_.empty() ? far_pages_[rank / page_size] : pages_[rank / page_size];
    if (page == nullptr) {
      page = std::pmr::polymorphic_allocator<std::size_t>(&pool_).allocate(page_size);
      std::uninitialized_fill_n(page, page_size, absent);
    }
    return page[rank % page_size];
  }

  const Space& space_;
  const Nodes<Space>& nodes_;
  Meter& meter_;
  std::uint64_t size_;
  std::pmr::monotonic_buffer_resource pool_;
  std::pmr::vector<std::size_t*> pages_;
  std::pmr::unordered_map<std::uint64_t, std::size_t*> far_pages_;  // When even the list of pages is too long.
};

template <class Tag, class Space>
auto resolve_tag() {
  if constexpr (!std::same_as<Tag, visited::automatic>) {
    return Tag{};
  } else if constexpr (hashable_space<Space>) {
    return visited::hashed{};
  } else if constexpr (ranked_space<Space>) {
    return visited::ranked{};
  } else if constexpr (requires(const typename Space::State& state) { state < state; }) {
    return visited::ordered{};
  } else {
    return visited::linear{};
  }
}

}  // namespace fewest::detail
