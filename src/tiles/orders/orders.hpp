// Sets of tile orders (permutations) at one bit an order, and the moves between them. The pattern
// databases and the census are both built by breadth-first search on such sets.
//
// Read a board row by row, and keep only the tiles of interest, numbered from 0: that is their order. A
// horizontal move leaves the order as it is. A vertical move takes one tile a few places along it.
//
// An order's rank, which is its bit in a set, is a number in a mixed radix. Tile t has a digit from 0 to
// t: how many smaller tiles come before it. A tile's digit ignores all larger tiles. So the five smallest
// tiles choose a bit within a block of one or two words, the others choose the block, and a move takes
// whole blocks to whole blocks. Within a block it is one of 25 fixed shuffles of the bits, each a few
// vector instructions. A search therefore never ranks or unranks an order on its own.
//
// docs/architecture.md has a worked example. The ranks are part of the stored formats.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace fewest::tiles {

// What a move does to an order: the tile at one place is taken out, and put back at another.
struct Shift {
  int from = 0;
  int to = 0;

  [[nodiscard]] bool reorders() const { return from != to; }
  [[nodiscard]] Shift inverse() const { return {to, from}; }

  // Where the tile at `place` ends up.
  [[nodiscard]] int new_place(int place) const {
    if (place == from) return to;
    const int after_removal = place > from ? place - 1 : place;
    return after_removal >= to ? after_removal + 1 : after_removal;
  }

  // What the other tiles see of this shift if the tile at `place` is left out.
  [[nodiscard]] Shift without(int place) const {
    if (place == from) return {};
    return {place < from ? from - 1 : from, new_place(place) < to ? to - 1 : to};
  }
};

// A permutation of a block's bits. Bit i of the result is the bit of byte `byte[i]` that `mask[i]`
// selects. The mask is zero for the padding at a block's end.
struct alignas(64) BitShuffle {
  static constexpr std::size_t max_bits = 128;

  std::array<std::uint8_t, max_bits> byte{};
  std::array<std::uint8_t, max_bits> mask{};
};

// Which block a shift brings to some place, and through which BitShuffle.
struct BlockSource {
  std::uint16_t block = 0;
  std::uint16_t shuffle = 0;
};

class Orders {
 public:
  static constexpr int block_tiles = 5;

  // Whether orders that differ only by exchanging tiles 0 and 1 have separate bits. When the tiles are a
  // whole puzzle's, parity allows only one of the two, so they can share.
  enum class FirstPair : std::uint8_t { distinct, alike };

  // A block has 5! = 120 orders in two words, or half as many in one.
  static constexpr std::size_t block_words(FirstPair pair) { return pair == FirstPair::distinct ? 2 : 1; }

  // The size of a set. It is a double so that it can say that a set is far too large.
  static double set_bytes(int tiles, FirstPair pair);

  Orders(int tiles, FirstPair pair);

  [[nodiscard]] int tiles() const { return tiles_; }

  // What one unit of a tile's digit adds to the rank.
  [[nodiscard]] std::uint64_t weight(int tile) const { return weights_[tile]; }

  // The size of a set of the orders of the `tiles` smallest tiles, with its padding.
  [[nodiscard]] std::uint64_t bits(int tiles) const { return weights_[std::max(tiles, block_tiles)]; }
  [[nodiscard]] std::size_t words(int tiles) const { return static_cast<std::size_t>(bits(tiles) / 64); }
  [[nodiscard]] std::size_t words() const { return words(tiles_); }

  // How many bits such a set has when it is full.
  [[nodiscard]] std::uint64_t count(int tiles) const;

  [[nodiscard]] std::uint64_t rank_of(std::span<const int> order) const;
  [[nodiscard]] std::uint64_t sorted_rank() const;  // Of the order 0, 1, 2, ...
  [[nodiscard]] std::vector<int> order_of(std::uint64_t rank) const;

  // Adds to `into` each order of `from`, shifted. Both are sets for the `tiles` smallest tiles, which
  // must be all of them or at least listed_tiles.
  void add_shifted(std::uint64_t* into, const std::uint64_t* from, Shift shift, int tiles) const;

 private:
  // For sets of up to this many tiles, which have 336 blocks, the source of every block under every shift
  // is listed. That takes 86 kB. A larger set is split by its largest tile's digit until the parts are so small.
  static constexpr int listed_tiles = 8;

  static int shuffle_number(Shift shift) { return shift.from * block_tiles + shift.to; }
  static int list_number(Shift shift) { return shift.from * listed_tiles + shift.to; }

  void list_sources(Shift shift, int tiles, std::size_t into, std::size_t from, std::vector<BlockSource>& list) const;

  int tiles_;
  std::size_t block_words_;
  std::vector<std::uint64_t> weights_;             // By tile, and then the size of the whole set.
  std::vector<BitShuffle> shuffles_;               // By shuffle_number().
  std::vector<std::vector<BlockSource>> sources_;  // By list_number().
};

}  // namespace fewest::tiles
