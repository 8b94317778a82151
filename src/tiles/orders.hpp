// Sets of tile orders, one bit an order, and the moves between them. Pattern tables and the census
// are both breadth-first searches on such sets.
//
// Read the tiles row by row and skip every other cell. A horizontal move leaves that order as it
// is; a vertical move takes one tile a few places along it. The bit for an order has one digit for
// each tile t, its place among tiles 0 to t. Since a tile's digit ignores larger tiles, the five
// smallest tiles choose a bit within a block of one or two words, and the others choose the block.
// So a move takes whole blocks to whole blocks, and within a block it is one of 25 fixed bit
// shuffles, a few vector instructions each. No order is ever ranked or unranked on its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace fewest::tiles {

// The tile at one place of the order is taken out and put back at another.
struct Shift {
  int from = 0;
  int to = 0;

  [[nodiscard]] bool moves() const { return from != to; }

  [[nodiscard]] Shift undone() const { return {to, from}; }

  // Where the tile at `place` ends up.
  [[nodiscard]] int of(int place) const {
    if (place == from) return to;
    return place - (place > from ? 1 : 0) + (place > to || (place == to && from > to) ? 1 : 0);
  }

  // What the other tiles see of this shift once the tile at `place` is left out.
  [[nodiscard]] Shift without(int place) const {
    if (place == from) return {};
    return {from - (place < from ? 1 : 0), to - (of(place) < to ? 1 : 0)};
  }
};

// Bit i of a shuffled block is the bit of byte `byte[i]` that `bit[i]` masks, or zero.
struct alignas(64) BitShuffle {
  std::array<std::uint8_t, 128> byte{};
  std::array<std::uint8_t, 128> bit{};
};

// Where a block comes from.
struct BlockSource {
  std::uint16_t block = 0;
  std::uint16_t shuffle = 0;
};

class Orders {
 public:
  static constexpr int block_tiles = 5;

  // In a whole puzzle parity fixes the order of tiles 0 and 1, so they need not be told apart.
  enum class Pair : std::uint8_t { distinct, alike };

  Orders(int tiles, Pair pair);

  [[nodiscard]] int tiles() const { return tiles_; }
  [[nodiscard]] std::size_t weight(int tile) const { return weights_[tile]; }  // Of its digit, in bits.

  // The words in a set of the orders of the `tiles` smallest tiles.
  [[nodiscard]] std::size_t words(int tiles) const { return weights_[std::max(tiles, block_tiles)] / 64; }
  [[nodiscard]] std::size_t words() const { return words(tiles_); }
  [[nodiscard]] std::uint64_t count(int tiles) const;  // The orders in a full set.

  [[nodiscard]] std::size_t bit_of(std::span<const int> order) const;
  [[nodiscard]] std::size_t sorted_bit() const;  // Of the order 0, 1, 2, ...
  [[nodiscard]] std::vector<int> order_of(std::size_t bit, int tiles) const;

  // Adds to `into` each order of `from`, shifted. Both are sets for the `tiles` smallest tiles.
  void add_shifted(std::uint64_t* into, const std::uint64_t* from, Shift shift, int tiles) const;

 private:
  static constexpr int listed_tiles = 8;  // Sets up to this size have every block's source listed.

  void list_sources(Shift shift, int tiles, std::size_t into, std::size_t from, std::vector<BlockSource>& list) const;

  int tiles_;
  std::size_t block_words_;
  std::vector<std::size_t> weights_;
  std::vector<BitShuffle> shuffles_;               // By from * block_tiles + to.
  std::vector<std::vector<BlockSource>> sources_;  // By from * listed_tiles + to.
};

}  // namespace fewest::tiles
