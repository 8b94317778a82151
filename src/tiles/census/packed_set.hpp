// Boards of any size packed into words, and a hash set of them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <fewest/detail/hash.hpp>

#include "platform/memory.hpp"
#include "support/bits.hpp"
#include "tiles/frame.hpp"

namespace fewest::tiles {

// No cell straddles two words. The last is left out, since the others imply it, which fits 5x5 in
// two words. Tiles are stored with bit 0 flipped, so that the first word is never zero.
class Packing {
 public:
  explicit Packing(int cells)
      : cells_(cells),
        stored_(cells > 2 ? cells - 1 : cells),
        bits_(std::bit_width(static_cast<unsigned>(cells - 1) | 1)),
        words_(support::divide_up(stored_, 64 / bits_)) {
    for (int cell = 0; cell < cells; ++cell)
      fields_.push_back(cell < stored_ ? Field{cell / (64 / bits_), std::uint64_t{1} << cell % (64 / bits_) * bits_}
                                       : Field{0, 0});
  }

  [[nodiscard]] std::size_t words() const { return words_; }

  // Changes a cell's tile by exclusive or.
  void toggle(std::uint64_t* key, int cell, unsigned change) const {
    key[fields_[cell].word] ^= change * fields_[cell].unit;
  }

  void pack(const Position& position, std::uint64_t* key) const {
    std::fill_n(key, words_, 0);
    for (int cell = 0; cell < cells_; ++cell) toggle(key, cell, position.tiles[cell] ^ 1U);
  }

  // Into a position that has its cells already.
  void unpack(const std::uint64_t* key, int home, Position& position) const {
    int missing = cells_ * (cells_ - 1) / 2;
    position.blank = cells_ - 1;
    for (int cell = 0; cell < stored_; ++cell) {
      const auto tile = static_cast<std::uint16_t>(
          (key[fields_[cell].word] >> std::countr_zero(fields_[cell].unit) & ((1U << bits_) - 1)) ^ 1);
      position.tiles[cell] = tile;
      position.blank = tile == home ? cell : position.blank;
      missing -= tile;
    }
    if (stored_ < cells_) position.tiles[stored_] = static_cast<std::uint16_t>(missing);
  }

 private:
  struct Field {
    int word;
    std::uint64_t unit;
  };

  int cells_, stored_, bits_;
  std::size_t words_;
  std::vector<Field> fields_;
};

// Open addressing, at most 85% full. A place is chosen by the top of the hash.
class PackedSet {
 public:
  PackedSet(std::size_t words, std::size_t expected)
      : words_(words), places_(places_for(expected)), slots_(places_ * words, platform::Paging::huge) {}

  static std::size_t places_for(std::size_t keys) { return keys + keys * 2 / 5 + 16; }

  static std::uint64_t hash_of(const std::uint64_t* key, std::size_t words) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < words; ++i) hash = detail::mix(hash ^ key[i]);
    return hash;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t places() const { return places_; }
  [[nodiscard]] std::size_t bytes() const { return slots_.bytes().size(); }

  void prefetch(std::uint64_t hash) const {
    const std::size_t first = place_of(hash) * words_;
    for (const std::size_t word : {first, std::min(first + 8, slots_.size() - 1)})
      __builtin_prefetch(&slots_[word]);  // A run may go on.
  }
  [[nodiscard]] bool contains(const std::uint64_t* key, std::uint64_t hash) const {
    return slots_[find(key, hash)] != 0;
  }

  void insert(const std::uint64_t* key, std::uint64_t hash) {
    std::uint64_t* const slot = &slots_[find(key, hash)];
    if (*slot != 0) return;
    for (std::size_t i = 0; i < words_; ++i) slot[i] = key[i];
    if (++size_ * 20 < places_ * 17) return;
    PackedSet larger(words_, size_ + size_ / 4);
    for_each(0, places_, [&](const std::uint64_t* kept) { larger.insert(kept, hash_of(kept, words_)); });
    *this = std::move(larger);
  }

  // The keys in some of the places.
  void for_each(std::size_t first, std::size_t last, auto visit) const {
    for (std::size_t place = first; place < std::min(last, places_); ++place)
      if (slots_[place * words_] != 0) visit(&slots_[place * words_]);
  }

 private:
  [[nodiscard]] std::size_t place_of(std::uint64_t hash) const {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::size_t>(static_cast<Wide>(hash) * places_ >> 64);
  }

  // The first word of the key's slot, or of the empty one where it belongs.
  [[nodiscard]] std::size_t find(const std::uint64_t* key, std::uint64_t hash) const {
    for (std::size_t at = place_of(hash) * words_;; at = at + words_ == slots_.size() ? 0 : at + words_) {
      std::size_t same = 0;
      while (same < words_ && slots_[at + same] == key[same]) ++same;
      if (same == words_ || slots_[at] == 0) return at;
    }
  }

  std::size_t words_;
  std::size_t places_;
  std::size_t size_ = 0;
  platform::ZeroArray<std::uint64_t> slots_;
};

}  // namespace fewest::tiles
