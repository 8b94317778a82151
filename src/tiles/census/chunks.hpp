// Cuts the set of all orders of a puzzle's tiles into chunks that fit in the processor's nearest cache.
//
// Within a chunk, the digits of all but the nine smallest tiles are fixed, so a move takes whole chunks to whole
// chunks. The largest tile's digit is the most significant, and only a move of that tile or past it changes that
// digit. So if each rank owns a run of chunks, nearly every move stays with its owner.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "tiles/orders/orders.hpp"

namespace fewest::tiles {

class Chunks {
 public:
  // A chunk is then 24,192 bytes. This is part of the stored format.
  static constexpr int most_small_tiles = 9;

  // Where a shift takes a chunk, and what is left of the shift for the small tiles.
  struct Image {
    std::size_t chunk;
    Shift shift;
  };

  explicit Chunks(int tiles)
      : orders(tiles, Orders::FirstPair::alike),
        small_tiles(std::min(tiles, most_small_tiles)),
        words(orders.words(small_tiles)),
        count(static_cast<std::size_t>(orders.bits(tiles) / bits())) {}

  const Orders orders;
  const int small_tiles;
  const std::size_t words;  // In one chunk.
  const std::size_t count;

  [[nodiscard]] std::uint64_t bits() const { return std::uint64_t{words} * 64; }
  [[nodiscard]] std::size_t bytes() const { return words * sizeof(std::uint64_t); }

  // Each large tile's digit is its place among itself and the smaller tiles, so they are moved largest first.
  [[nodiscard]] Image image_of(std::size_t chunk, Shift shift) const {
    std::size_t image = chunk;
    std::size_t digit_weight = count;
    for (int tile = orders.tiles() - 1; tile >= small_tiles && shift.reorders(); --tile) {
      const int radix = tile + 1;
      digit_weight /= radix;
      const auto place = static_cast<int>(chunk / digit_weight % radix);
      image += (shift.new_place(place) - place) * digit_weight;
      shift = shift.without(place);
    }
    assert(image < count);
    return {image, shift};
  }
};

}  // namespace fewest::tiles
