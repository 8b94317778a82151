// The vector loops under Orders, compiled for each instruction set and chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tiles/orders/orders.hpp"

namespace fewest::tiles {

// Adds one set to another. The two must not overlap.
void add_words(std::uint64_t* into, const std::uint64_t* from, std::size_t words);

// Block i of `into` gains the bits of block sources[i].block of `from`, shuffled.
void add_blocks(std::uint64_t* into, const std::uint64_t* from, std::span<const BlockSource> sources,
                const BitShuffle* shuffles, std::size_t block_words);

// Adds `found` to `reached`, and leaves in `found` only what is new. Returns how many bits that is.
std::uint64_t keep_new(std::uint64_t* found, std::uint64_t* reached, std::size_t words);

}  // namespace fewest::tiles
