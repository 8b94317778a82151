// What the code asks of the compiler beyond standard C++, each with a plain form for one that lacks it.
#pragma once

#include <bit>
#include <cstdint>

#if defined(__GNUC__)
#define FEWEST_PRAGMA(text) _Pragma(#text)
#define FEWEST_UNROLL(times) FEWEST_PRAGMA(GCC unroll times)  // Goes before a loop.
#define FEWEST_ALWAYS_INLINE [[gnu::always_inline]]
#define FEWEST_NOINLINE [[gnu::noinline]]
#else
#define FEWEST_UNROLL(times)
#define FEWEST_ALWAYS_INLINE
#define FEWEST_NOINLINE
#endif

namespace fewest::platform {

// Starts loading an address into the cache. The address need not be valid.
FEWEST_ALWAYS_INLINE inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  asm volatile("");  // Otherwise GCC takes a function that only prefetches to have no effect, and drops its calls.
#endif
}

// The same for data that will be read once, and so should not push anything out of the outer caches.
FEWEST_ALWAYS_INLINE inline void prefetch_once([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address, 0, 0);
#endif
}

// 1 if an odd number of bits are set, and otherwise 0.
inline int parity(std::uint32_t bits) {
#if defined(__GNUC__)
  return __builtin_parity(bits);
#else
  return std::popcount(bits) & 1;
#endif
}

// The top 64 bits of the 128-bit product.
constexpr std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
#if defined(__SIZEOF_INT128__)
  __extension__ using Wide = unsigned __int128;
  return static_cast<std::uint64_t>(Wide{a} * b >> 64);
#else
  constexpr std::uint64_t low_half = 0xFFFF'FFFF;
  const std::uint64_t lows = (a & low_half) * (b & low_half);
  const std::uint64_t first_middle = (a >> 32) * (b & low_half) + (lows >> 32);
  const std::uint64_t second_middle = (a & low_half) * (b >> 32) + (first_middle & low_half);
  return (a >> 32) * (b >> 32) + (first_middle >> 32) + (second_middle >> 32);
#endif
}

}  // namespace fewest::platform
