#include "tiles/orders.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "tiles/order_kernels.hpp"

namespace fewest::tiles {
namespace {

BitShuffle shuffle_for(const Orders& orders, int tiles, Shift shift) {
  BitShuffle shuffle;
  std::vector<int> order(tiles);
  std::vector<int> shifted(tiles);
  std::iota(order.begin(), order.end(), 0);
  do {
    for (int place = 0; place < tiles; ++place) shifted[shift.of(place)] = order[place];
    const std::size_t from = orders.bit_of(order);
    const std::size_t into = orders.bit_of(shifted);
    shuffle.byte[into] = static_cast<std::uint8_t>(from / 8);
    shuffle.bit[into] = static_cast<std::uint8_t>(1U << from % 8);
  } while (std::ranges::next_permutation(order).found);
  return shuffle;
}

}  // namespace

Orders::Orders(int tiles, Pair pair)
    : tiles_(tiles),
      block_words_(pair == Pair::distinct ? 2 : 1),
      shuffles_(std::size_t{block_tiles} * block_tiles),
      sources_(std::size_t{listed_tiles} * listed_tiles) {
  weights_ = pair == Pair::distinct ? std::vector<std::size_t>{0, 1, 2, 6, 24, 128}
                                    : std::vector<std::size_t>{0, 0, 1, 3, 12, 64};
  for (int tile = block_tiles; tile < tiles; ++tile) weights_.push_back(weights_.back() * (tile + 1));

  const int inner = std::min(tiles, block_tiles);
  for (int from = 0; from < inner; ++from)
    for (int to = 0; to < inner; ++to) shuffles_[from * block_tiles + to] = shuffle_for(*this, inner, {from, to});

  const int listed = std::min(tiles, listed_tiles);
  for (int from = 0; from < listed; ++from) {
    for (int to = 0; to < listed; ++to) {
      std::vector<BlockSource>& list = sources_[from * listed_tiles + to];
      list.resize(words(listed) / block_words_);
      list_sources({from, to}, listed, 0, 0, list);
    }
  }
}

void Orders::list_sources(Shift shift, int tiles, std::size_t into, std::size_t from,
                          std::vector<BlockSource>& list) const {
  if (tiles <= block_tiles) {
    list[into] = {static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(shift.from * block_tiles + shift.to)};
    return;
  }
  const std::size_t blocks = words(tiles - 1) / block_words_;
  for (int place = 0; place < tiles; ++place)
    list_sources(shift.without(place), tiles - 1, into + shift.of(place) * blocks, from + place * blocks, list);
}

std::uint64_t Orders::count(int tiles) const {
  std::uint64_t orders = block_words_;
  for (int factor = 3; factor <= tiles; ++factor) orders *= factor;
  return tiles < 2 ? 1 : orders;
}

std::size_t Orders::bit_of(std::span<const int> order) const {
  std::size_t bit = 0;
  std::uint64_t smaller = 0;  // Four bits a tile: how many smaller ones have come so far.
  for (const int tile : order) {
    bit += (smaller >> tile * 4 & 15) * weights_[tile];
    smaller += 0x1111'1111'1111'1110ULL << tile * 4;
  }
  return bit;
}

std::size_t Orders::sorted_bit() const {
  std::size_t bit = 0;
  for (int tile = 0; tile < tiles_; ++tile) bit += tile * weights_[tile];
  return bit;
}

std::vector<int> Orders::order_of(std::size_t bit, int tiles) const {
  std::vector<std::ptrdiff_t> digits(tiles);
  for (int tile = tiles - 1; tile >= 0 && weights_[tile] > 0; --tile) {
    digits[tile] = static_cast<std::ptrdiff_t>(bit / weights_[tile]);
    bit %= weights_[tile];
  }
  std::vector<int> order;
  for (int tile = 0; tile < tiles; ++tile) order.insert(order.begin() + digits[tile], tile);
  return order;
}

void Orders::add_shifted(std::uint64_t* into, const std::uint64_t* from, Shift shift, int tiles) const {
  if (!shift.moves()) return add_words(into, from, words(tiles));
  if (tiles <= listed_tiles)
    return add_blocks(into, from, sources_[shift.from * listed_tiles + shift.to], shuffles_.data(), block_words_);
  const std::size_t part = words(tiles - 1);
  for (int place = 0; place < tiles; ++place)
    add_shifted(into + shift.of(place) * part, from + place * part, shift.without(place), tiles - 1);
}

}  // namespace fewest::tiles
