// Cuts the orders of a whole puzzle's tiles into chunks that fit in the processor's nearest cache.
//
// A chunk fixes the digits of all but the nine smallest tiles, so a move takes whole chunks to
// whole chunks. The largest tile's digit leads, and only a move of that tile or past it changes
// that digit: so if chunks are owned in runs, nearly every move stays with its owner.
#pragma once

#include <algorithm>
#include <cstddef>

#include "tiles/orders.hpp"

namespace fewest::tiles {

class Chunks {
 public:
  explicit Chunks(int tiles)
      : orders(tiles, Orders::Pair::alike),
        small_tiles(std::min(tiles, 9)),
        words(orders.words(small_tiles)),
        count(orders.words() / words) {}

  const Orders orders;
  const int small_tiles;
  const std::size_t words;  // In a chunk.
  const std::size_t count;

  struct Moved {
    std::size_t chunk;
    Shift shift;  // What is left for the small tiles.
  };

  [[nodiscard]] Moved move(std::size_t chunk, Shift shift) const {
    std::size_t moved = chunk;
    std::size_t unit = count;
    for (int tile = orders.tiles() - 1; tile >= small_tiles && shift.moves(); --tile) {
      unit /= tile + 1;
      const auto place = static_cast<int>(chunk / unit % (tile + 1));
      moved += (shift.of(place) - place) * unit;
      shift = shift.without(place);
    }
    return {moved, shift};
  }
};

}  // namespace fewest::tiles
