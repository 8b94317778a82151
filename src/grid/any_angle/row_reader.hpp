// Runs of equal cells along a row of bits, to the right or to the left.
#pragma once

#include <bit>
#include <cstdint>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

inline constexpr int cells_per_read = 56;

// How many cells in a row from `at` are open, or blocked if `are_open` is false; at most cells_per_read.
template <int Right>
int cells_alike(const BitGrid& open, CellIndex at, bool are_open) {
  const std::uint64_t flip = are_open ? ~std::uint64_t{0} : 0;
  if constexpr (Right > 0) {
    return std::countr_zero((open.from(at) ^ flip) | std::uint64_t{1} << cells_per_read);
  } else {
    return std::countl_zero((open.up_to(at) ^ flip) | std::uint64_t{1} << (63 - cells_per_read));
  }
}

}  // namespace fewest::grid
