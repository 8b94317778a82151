// Ranks a permutation in linear time: one word counts, for every tile at once, the smaller tiles seen so far.
#pragma once

#include <cassert>
#include <cstdint>

namespace fewest::tiles {

class SmallerCounts {
 public:
  static constexpr int max_tiles = 16;  // Each has a count of four bits.

  [[nodiscard]] unsigned smaller_than(int tile) const { return static_cast<unsigned>(counts_ >> (tile * 4)) & 0xFU; }

  void add(int tile) {
    assert(tile >= 0 && tile < max_tiles);
    constexpr std::uint64_t one_for_each_larger_than_0 = 0x1111'1111'1111'1110;
    counts_ += one_for_each_larger_than_0 << (tile * 4);
  }

 private:
  std::uint64_t counts_ = 0;
};

}  // namespace fewest::tiles
