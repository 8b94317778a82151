#include "tiles/orders/order_kernels.hpp"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiles/orders/order_kernels.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each instruction set.
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fewest::tiles::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// One word of a shuffled block. There is a lane for each bit of the result: it fetches the byte of the
// block that holds its bit, and masks that. The lanes' tests for zero then come back as a word.
template <std::size_t BlockWords>
HWY_INLINE std::uint64_t shuffled_word(const std::uint64_t* block, const BitShuffle& shuffle, std::size_t word) {
  const std::uint8_t* const byte = shuffle.byte.data() + word * 64;
  const std::uint8_t* const mask = shuffle.mask.data() + word * 64;
  std::uint64_t result = 0;
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < 64; ++i) {
    const std::uint64_t fetched = block[byte[i] / 8] >> (byte[i] % 8 * 8);
    if ((fetched & mask[i]) != 0) result |= std::uint64_t{1} << i;
  }
#else
  const hn::CappedTag<std::uint8_t, 64> bytes;
  const hn::Repartition<std::uint64_t, decltype(bytes)> words;
  const auto source = hn::BitCast(bytes, BlockWords == 1 ? hn::Set(words, *block) : hn::LoadDup128(words, block));
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < 64; i += hn::Lanes(bytes)) {
    const auto fetched = hn::TableLookupBytes(source, hn::Load(bytes, byte + i));
    const auto is_clear = hn::Eq(hn::And(fetched, hn::Load(bytes, mask + i)), hn::Zero(bytes));
    std::uint64_t clear_bits = 0;
    hn::StoreMaskBits(bytes, is_clear, reinterpret_cast<std::uint8_t*>(&clear_bits));
    result |= clear_bits << i;
  }
  result = ~result;  // Once a word is cheaper than once a vector.
#endif
  return result;
}

template <std::size_t BlockWords>
HWY_INLINE void add_blocks_of(std::uint64_t* HWY_RESTRICT into, const std::uint64_t* HWY_RESTRICT from,
                              std::span<const BlockSource> sources, const BitShuffle* shuffles) {
  for (const BlockSource source : sources)
    for (std::size_t word = 0; word < BlockWords; ++word)
      *into++ |= shuffled_word<BlockWords>(from + source.block * BlockWords, shuffles[source.shuffle], word);
}

void add_blocks(std::uint64_t* into, const std::uint64_t* from, std::span<const BlockSource> sources,
                const BitShuffle* shuffles, std::size_t block_words) {
  if (block_words == 1) return add_blocks_of<1>(into, from, sources, shuffles);
  add_blocks_of<2>(into, from, sources, shuffles);
}

// These two are plain loops: the compiler vectorises them for each instruction set.
void add_words(std::uint64_t* HWY_RESTRICT into, const std::uint64_t* HWY_RESTRICT from, std::size_t words) {
  for (std::size_t i = 0; i < words; ++i) into[i] |= from[i];
}

std::uint64_t keep_new(std::uint64_t* HWY_RESTRICT found, std::uint64_t* HWY_RESTRICT reached, std::size_t words) {
  for (std::size_t i = 0; i < words; ++i) {
    found[i] &= ~reached[i];
    reached[i] |= found[i];
  }
  std::uint64_t count = 0;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < words; ++i) count += static_cast<std::uint64_t>(std::popcount(found[i]));
  return count;
}

}  // namespace
}  // namespace fewest::tiles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fewest::tiles {

HWY_EXPORT(add_words);
HWY_EXPORT(add_blocks);
HWY_EXPORT(keep_new);

void add_words(std::uint64_t* into, const std::uint64_t* from, std::size_t words) {
  HWY_DYNAMIC_DISPATCH(add_words)(into, from, words);
}

void add_blocks(std::uint64_t* into, const std::uint64_t* from, std::span<const BlockSource> sources,
                const BitShuffle* shuffles, std::size_t block_words) {
  HWY_DYNAMIC_DISPATCH(add_blocks)(into, from, sources, shuffles, block_words);
}

std::uint64_t keep_new(std::uint64_t* found, std::uint64_t* reached, std::size_t words) {
  return HWY_DYNAMIC_DISPATCH(keep_new)(found, reached, words);
}

}  // namespace fewest::tiles
#endif
