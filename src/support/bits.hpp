#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace fewest::support {

// Bit sets in arrays of words, with bit 0 of word 0 first.
inline bool test_bit(const std::uint64_t* words, std::size_t bit) { return ((words[bit / 64] >> (bit % 64)) & 1) != 0; }
inline void set_bit(std::uint64_t* words, std::size_t bit) { words[bit / 64] |= std::uint64_t{1} << (bit % 64); }
inline void clear_bit(std::uint64_t* words, std::size_t bit) { words[bit / 64] &= ~(std::uint64_t{1} << (bit % 64)); }

// A word with its lowest `count` bits set, for a count below 64.
constexpr std::uint64_t low_bits(unsigned count) { return (std::uint64_t{1} << count) - 1; }

// The same as std::popcount, which is a slow library call on baseline x86-64.
constexpr int count_bits(std::uint64_t word) {
  const std::uint64_t in_pairs = word - ((word >> 1) & 0x5555'5555'5555'5555);
  const std::uint64_t in_nibbles = (in_pairs & 0x3333'3333'3333'3333) + ((in_pairs >> 2) & 0x3333'3333'3333'3333);
  const std::uint64_t in_bytes = (in_nibbles + (in_nibbles >> 4)) & 0x0F0F'0F0F'0F0F'0F0F;
  return static_cast<int>((in_bytes * 0x0101'0101'0101'0101) >> 56);  // The product's top byte is the sum of all.
}

// `if_one` where `choice` is 1, and `if_zero` where it is 0, without a branch.
constexpr std::uint64_t select(std::uint64_t choice, std::uint64_t if_one, std::uint64_t if_zero) {
  return if_zero ^ ((if_zero ^ if_one) & (0 - choice));
}

// Calls `visit(index)` for each set bit, lowest first.
template <std::unsigned_integral Word>
void for_each_bit(Word word, auto visit) {
  for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
}

// 2^64 over the golden ratio. The top bits of a key times this are its Fibonacci hash.
inline constexpr std::uint64_t fibonacci_multiplier = 0x9E37'79B9'7F4A'7C15;

constexpr std::size_t divide_up(std::size_t number, std::size_t by) { return (number + by - 1) / by; }

}  // namespace fewest::support
