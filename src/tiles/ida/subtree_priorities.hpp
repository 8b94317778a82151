// How deep each subtree of the search went in one iteration of IDA*.
//
// A subtree that went deep came near to the goal, so the next iteration takes the deepest first (Bu and
// Korf, 2019). That changes only the last iteration, which it makes several times shorter.
//
// A subtree is known by a hash of its path from the root, and its entry takes two bytes. No keys are kept,
// because a collision can only spoil the order.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/communicator.hpp"
#include "support/bits.hpp"

namespace fewest::tiles {

// A node's first moves, as many as fit, with the first in the lowest bits.
using PackedPath = std::uint64_t;

class SubtreePriorities {
 public:
  SubtreePriorities() : SubtreePriorities(0, 1) {}

  // For about `subtrees` subtrees, whose roots differ in the lowest `root_bits` of their paths.
  SubtreePriorities(unsigned root_bits, std::size_t subtrees)
      : root_mask_(support::low_bits(root_bits)),
        depths_(std::bit_ceil((subtrees + 1) * slots_per_subtree)),
        unused_hash_bits_(64 - std::countr_zero(depths_.size())) {
    assert(root_bits < 64);
  }

  // It is safe from several threads, because a lost update is only a worse guess.
  void record(PackedPath path, std::uint16_t depth) {
    std::atomic<std::uint16_t>& deepest = depths_[slot_of(path)];
    if (depth > deepest.load(std::memory_order_relaxed)) deepest.store(depth, std::memory_order_relaxed);
  }

  // The greatest depth that was reached in the subtree that this path leads into.
  [[nodiscard]] std::uint16_t depth_of(PackedPath path) const {
    return depths_[slot_of(path)].load(std::memory_order_relaxed);
  }

  // Gives every rank what any of them has recorded for these subtrees.
  void share(const platform::Words& roots, platform::Communicator& ranks) {
    platform::Words depths(roots.size());
    std::ranges::transform(roots, depths.begin(), [&](PackedPath root) { return depth_of(root); });
    ranks.max(depths);
    for (std::size_t i = 0; i < roots.size(); ++i) record(roots[i], static_cast<std::uint16_t>(depths[i]));
  }

 private:
  static constexpr std::size_t slots_per_subtree = 8;  // At most about one subtree in eight then shares its slot.

  // Fibonacci hashing: the top bits of the product with 2^64 divided by the golden ratio.
  [[nodiscard]] std::size_t slot_of(PackedPath path) const {
    return static_cast<std::size_t>(((path & root_mask_) * support::fibonacci_multiplier) >> unused_hash_bits_);
  }

  PackedPath root_mask_;
  std::vector<std::atomic<std::uint16_t>> depths_;
  int unused_hash_bits_;
};

}  // namespace fewest::tiles
