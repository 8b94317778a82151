// A hash set of the keys of a BoardPacking, with open addressing and linear probing.
//
// A slot is one key and nothing else, and is empty if its first word is zero. There are 1.4 slots for each key that
// was expected. The top bits of the hash choose the slot, which leaves the low bits to choose the piece.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <fewest/detail/hash.hpp>

#include "platform/compiler.hpp"
#include "platform/memory.hpp"

namespace fewest::tiles {

class PackedSet {
 public:
  static constexpr double slots_per_key = 1.4;

  PackedSet(std::size_t key_words, std::uint64_t expected_keys)
      : key_words_(key_words),
        slots_(static_cast<std::size_t>(slots_for(expected_keys))),
        words_(slots_for(expected_keys) * key_words, platform::Paging::huge) {}

  static std::uint64_t bytes_for(std::size_t key_words, std::uint64_t expected_keys) {
    return slots_for(expected_keys) * key_words * sizeof(std::uint64_t);
  }

  // A checkpoint's pieces are cut by this hash, so it must never change.
  static std::uint64_t hash_of(const std::uint64_t* key, std::size_t key_words) {
    static_assert(detail::mix(0x0123'4567'89AB'CDEF) == 0x730B'406D'5680'A2B7);
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < key_words; ++i) hash = detail::mix(hash ^ key[i]);
    return hash;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t slots() const { return slots_; }
  [[nodiscard]] std::size_t bytes() const { return words_.bytes().size(); }

  // It fetches the next cache line too, because the probes may run on into it.
  FEWEST_ALWAYS_INLINE void prefetch(std::uint64_t hash) const {
    constexpr std::size_t words_per_cache_line = 8;
    const std::size_t first = home_slot(hash) * key_words_;
    platform::prefetch(&words_[first]);
    platform::prefetch(&words_[std::min(first + words_per_cache_line, words_.size() - 1)]);
  }

  [[nodiscard]] bool contains(const std::uint64_t* key, std::uint64_t hash) const {
    return words_[find(key, hash)] != 0;
  }

  void insert(const std::uint64_t* key, std::uint64_t hash) {
    assert(key[0] != 0);
    std::uint64_t* const slot = &words_[find(key, hash)];
    if (*slot != 0) return;
    for (std::size_t i = 0; i < key_words_; ++i) slot[i] = key[i];  // For so few words, a call to copy them is slower.
    ++size_;
    if (std::uint64_t{size_} * 100 >= std::uint64_t{slots_} * most_percent_full) grow();
  }

  // Calls `visit(key)` for each key in a range of the slots, which may run past the end.
  void for_each(std::size_t first, std::size_t last, auto visit) const {
    for (std::size_t slot = first; slot < std::min(last, slots_); ++slot)
      if (words_[slot * key_words_] != 0) visit(&words_[slot * key_words_]);
  }
  void for_each(auto visit) const { for_each(0, slots_, visit); }

 private:
  static constexpr std::uint64_t most_percent_full = 85;  // Past this, the runs of probes get long.
  static constexpr std::uint64_t least_slots = 16;

  static std::uint64_t slots_for(std::uint64_t keys) {
    return static_cast<std::uint64_t>(static_cast<double>(keys) * slots_per_key) + least_slots;
  }

  // The expected size is seldom far out, and memory is scarce, so it makes room for only a quarter more.
  void grow() {
    PackedSet larger(key_words_, std::uint64_t{size_} + size_ / 4);
    for_each([&](const std::uint64_t* key) { larger.insert(key, hash_of(key, key_words_)); });
    *this = std::move(larger);
  }

  // The hash is taken as a fraction of the number of slots, which needs no division.
  [[nodiscard]] std::size_t home_slot(std::uint64_t hash) const {
    return static_cast<std::size_t>(platform::multiply_high(hash, slots_));
  }

  // The first word of the key's slot, or of the empty one where it belongs.
  [[nodiscard]] std::size_t find(const std::uint64_t* key, std::uint64_t hash) const {
    for (std::size_t at = home_slot(hash) * key_words_;;) {
      std::size_t same = 0;
      while (same < key_words_ && words_[at + same] == key[same]) ++same;
      if (same == key_words_ || words_[at] == 0) return at;
      at += key_words_;
      if (at == words_.size()) at = 0;
    }
  }

  std::size_t key_words_;
  std::size_t slots_;
  std::size_t size_ = 0;
  platform::ZeroArray<std::uint64_t> words_;
};

}  // namespace fewest::tiles
