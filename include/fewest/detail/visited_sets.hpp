// The tables behind the visited tags. Each maps a state to its id, and none stores a state: they
// look it up in the search's one array of nodes.
//
//   find(state)   the state's id, or `absent`
//   add(state)    the same, but an absent state is entered as the next node, nodes.size()
//   make_room()   lets one more state be added; false if the memory budget does not allow it
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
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
class VisitedTable;

// No memory of its own; half the nodes are compared for a repeat, and all for a new state.
template <class Space>
class VisitedTable<visited::linear, Space> {
 public:
  using State = typename Space::State;
  VisitedTable(const Space& /*space*/, const Nodes<Space>& nodes, Meter& meter) : nodes_(nodes), meter_(meter) {}

  std::size_t find(const State& state) {
    std::size_t id = 0;
    while (id < nodes_.size() && nodes_[id].state != state) ++id;
    const bool known = id < nodes_.size();
    meter_.stats.probes += id + (known ? 1 : 0);
    return known ? id : absent;
  }
  static bool make_room() { return true; }
  std::size_t add(const State& state) { return find(state); }

 private:
  const Nodes<Space>& nodes_;
  Meter& meter_;
};

// A balanced tree of ids. The id `absent` stands for the state being looked up.
template <class Space>
class VisitedTable<visited::ordered, Space> {
 public:
  using State = typename Space::State;
  VisitedTable(const Space& /*space*/, const Nodes<Space>& nodes, Meter& meter)
      : nodes_(nodes), meter_(meter), tree_(Less{this}, &meter) {}

  std::size_t find(const State& state) {
    sought_ = &state;
    place_ = tree_.lower_bound(absent);
    return place_ == tree_.end() || less(absent, *place_) ? absent : *place_;
  }

  bool make_room() { return meter_.affords(tree_node_bytes); }

  std::size_t add(const State& state) {
    const std::size_t id = find(state);
    if (id == absent) tree_.insert(place_, nodes_.size());
    return id;
  }

 private:
  static constexpr std::size_t tree_node_bytes = 5 * sizeof(void*);  // Three links, a colour and the id.

  struct Less {
    VisitedTable* table;
    bool operator()(std::size_t a, std::size_t b) const { return table->less(a, b); }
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
class VisitedTable<visited::hashed, Space> {
 public:
  using State = typename Space::State;
  VisitedTable(const Space& space, const Nodes<Space>& nodes, Meter& meter)
      : space_(space), nodes_(nodes), meter_(meter), tags_(&meter), ids_(&meter) {}

  std::size_t find(const State& state) { return tags_.empty() ? absent : look_up<false>(state); }
  bool make_room() { return nodes_.size() < tags_.size() * most_per_group || grow(); }
  std::size_t add(const State& state) { return look_up<true>(state); }

  // These three are for drawing the table.
  [[nodiscard]] std::size_t groups() const { return tags_.size(); }
  [[nodiscard]] std::size_t home_of(const State& state) const {
    return static_cast<std::size_t>(hash_state(space_, state) & (groups() - 1));
  }
  [[nodiscard]] std::vector<std::uint32_t> ids_in(std::size_t group) const {
    const std::uint32_t* const first = &ids_[group * group_slots];
    return {first, first + std::popcount(tags_[group] & top_bits)};
  }

 private:
  static constexpr std::size_t group_slots = 8;
  static constexpr std::size_t most_per_group = 6;  // On average.
  static constexpr std::size_t group_bytes = sizeof(std::uint64_t) + group_slots * sizeof(std::uint32_t);
  static constexpr std::uint64_t low_bits = 0x0101'0101'0101'0101;  // Of each byte.
  static constexpr std::uint64_t top_bits = low_bits << 7;

  // The group comes from the hash's low bits, so the tag takes its top seven.
  static std::uint64_t tag_of(std::uint64_t hash) { return (hash >> 57) | 0x80; }

  // These two set the top bit of a byte for each slot that they mean.
  static std::uint64_t empty_slots(std::uint64_t tags) { return ~tags & top_bits; }
  static std::uint64_t slots_tagged(std::uint64_t tags, std::uint64_t tag) {
    // A zero byte borrows when one is subtracted from it. The borrow may flag the next byte too, which costs a probe.
    const std::uint64_t difference = tags ^ (tag * low_bits);
    return (difference - low_bits) & ~difference & top_bits;
  }
  static std::size_t first_slot(std::uint64_t slots) { return static_cast<std::size_t>(std::countr_zero(slots)) / 8; }

  template <bool Add>
  std::size_t look_up(const State& state) {
    constexpr std::uint64_t id_period = std::uint64_t{1} << 32;
    const std::uint64_t hash = hash_state(space_, state);
    const std::size_t mask = tags_.size() - 1;
    for (auto group = static_cast<std::size_t>(hash & mask);; group = (group + 1) & mask) {
      ++meter_.stats.probes;
      const std::uint64_t tags = tags_[group];
      for (std::uint64_t alike = slots_tagged(tags, tag_of(hash)); alike != 0; alike &= alike - 1) {
        for (std::uint64_t id = ids_[group * group_slots + first_slot(alike)]; id < nodes_.size(); id += id_period)
          if (nodes_[static_cast<std::size_t>(id)].state == state) return static_cast<std::size_t>(id);
      }
      if (empty_slots(tags) == 0) continue;
      if (Add) put(group, hash, nodes_.size());
      return absent;
    }
  }

  void put(std::size_t group, std::uint64_t hash, std::size_t id) {
    assert(empty_slots(tags_[group]) != 0);
    const std::size_t slot = first_slot(empty_slots(tags_[group]));
    tags_[group] |= tag_of(hash) << (slot * 8);
    ids_[group * group_slots + slot] = static_cast<std::uint32_t>(id);
  }

  // The nodes say what the table held, so the old table is freed before the new one is made.
  [[gnu::noinline]] bool grow() {
    constexpr std::size_t small_table = 32768;  // In groups. Below this, fewer rehashes matter more than the memory.
    const std::size_t groups = std::max<std::size_t>(tags_.size() * (tags_.size() < small_table ? 4 : 2), 2);
    if (!meter_.affords(std::uint64_t{groups - tags_.size()} * group_bytes)) return false;
    ids_ = std::pmr::vector<std::uint32_t>(&meter_);
    tags_ = std::pmr::vector<std::uint64_t>(&meter_);
    tags_.resize(groups);
    ids_.resize(groups * group_slots);
    for (std::size_t id = 0; id < nodes_.size(); ++id) {
      const std::uint64_t hash = hash_state(space_, nodes_[id].state);
      auto group = static_cast<std::size_t>(hash & (groups - 1));
      while (empty_slots(tags_[group]) == 0) group = (group + 1) & (groups - 1);
      put(group, hash, id);
    }
    return true;
  }

  const Space& space_;
  const Nodes<Space>& nodes_;
  Meter& meter_;
  std::pmr::vector<std::uint64_t> tags_;
  std::pmr::vector<std::uint32_t> ids_;
};

// An array indexed by rank, 8 bytes a state, in pages that are made when first touched.
template <class Space>
class VisitedTable<visited::ranked, Space> {
 public:
  using State = typename Space::State;
  VisitedTable(const Space& space, const Nodes<Space>& nodes, Meter& meter)
      : space_(space),
        nodes_(nodes),
        meter_(meter),
        size_(static_cast<std::uint64_t>(space.size())),
        places_(&meter),
        pages_(&meter),
        far_pages_(&meter) {
    const std::uint64_t pages = size_ / page_size + 1;
    if (pages <= most_listed_pages && pages * sizeof(std::size_t) <= meter.room())
      pages_.resize(static_cast<std::size_t>(pages), absent);
  }

  std::size_t find(const State& state) {
    const std::uint64_t rank = rank_of(state);
    const std::size_t first = first_place(rank / page_size);
    return first == absent ? absent : places_[first + rank % page_size];
  }

  bool make_room() {
    if (!meter_.make_room(places_, page_size)) return false;
    if (!pages_.empty()) return true;
    // An entry takes about four words. A full hash table also gets a new array of about twice the buckets.
    const bool is_full = far_pages_.size() >= far_pages_.bucket_count();
    return meter_.affords((4 + (is_full ? 3 * far_pages_.size() + 16 : 0)) * sizeof(std::uint64_t));
  }

  std::size_t add(const State& state) {
    const std::uint64_t rank = rank_of(state);
    const std::uint64_t page = rank / page_size;
    std::size_t& first =
        pages_.empty() ? far_pages_.try_emplace(page, absent).first->second : pages_[static_cast<std::size_t>(page)];
    if (first == absent) {
      first = places_.size();
      places_.resize(first + page_size, absent);
    }
    std::size_t& place = places_[first + rank % page_size];
    return place == absent ? std::exchange(place, nodes_.size()) : place;
  }

 private:
  static constexpr std::size_t page_size = 128;
  static constexpr std::size_t most_listed_pages = std::size_t{1} << 22;  // A list of 32 MiB.

  std::uint64_t rank_of(const State& state) {
    ++meter_.stats.probes;
    const auto rank = static_cast<std::uint64_t>(space_.rank(state));
    if (rank >= size_) throw Error("a state's rank is not below the space's size()");
    return rank;
  }

  [[nodiscard]] std::size_t first_place(std::uint64_t page) const {
    if (!pages_.empty()) return pages_[static_cast<std::size_t>(page)];
    const auto found = far_pages_.find(page);
    return found == far_pages_.end() ? absent : found->second;
  }

  const Space& space_;
  const Nodes<Space>& nodes_;
  Meter& meter_;
  std::uint64_t size_;
  std::pmr::vector<std::size_t> places_;                           // The pages, in the order of their making.
  std::pmr::vector<std::size_t> pages_;                            // Where each begins in places_, or `absent`.
  std::pmr::unordered_map<std::uint64_t, std::size_t> far_pages_;  // The same, when that list would be too long.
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
