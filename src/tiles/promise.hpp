// How near to the goal each subtree came in one iteration of IDA*.
//
// The next iteration takes the nearest first (Bu and Korf, 2019). That changes nothing but the
// last iteration, which it makes several times shorter. Subtrees are known by a hash of their first
// moves; a collision can only spoil the order.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/communicator.hpp"

namespace fewest::tiles {

class Promise {
 public:
  Promise() : Promise(0, 1) {}

  // For about `subtrees` subtrees whose roots differ in the first `bits`, fewer than 64, of their moves.
  Promise(unsigned bits, std::size_t subtrees)
      : mask_((std::uint64_t{1} << bits) - 1),
        deepest_(std::bit_ceil(subtrees * 8 + 8)),
        shift_(64 - std::countr_zero(deepest_.size())) {}

  // Safe from several threads: a lost update is only a worse guess.
  void note(std::uint64_t moves, std::uint16_t depth) {
    std::atomic<std::uint16_t>& deepest = deepest_[place_of(moves)];
    if (depth > deepest.load(std::memory_order_relaxed)) deepest.store(depth, std::memory_order_relaxed);
  }

  // The greatest depth reached in the subtree that these moves lead into.
  [[nodiscard]] std::uint16_t of(std::uint64_t moves) const {
    return deepest_[place_of(moves)].load(std::memory_order_relaxed);
  }

  // Gives every member of a team what any has noted of these subtrees.
  void pool(const platform::Words& subtrees, platform::Communicator& team) {
    platform::Words depths(subtrees.size());
    std::ranges::transform(subtrees, depths.begin(), [&](std::uint64_t moves) { return of(moves); });
    team.max(depths);
    for (std::size_t i = 0; i < subtrees.size(); ++i) note(subtrees[i], static_cast<std::uint16_t>(depths[i]));
  }

 private:
  [[nodiscard]] std::size_t place_of(std::uint64_t moves) const {
    return (moves & mask_) * 0x9E37'79B9'7F4A'7C15 >> shift_;
  }

  std::uint64_t mask_;
  std::vector<std::atomic<std::uint16_t>> deepest_;
  int shift_;
};

}  // namespace fewest::tiles
