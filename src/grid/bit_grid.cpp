#include "grid/bit_grid.hpp"

#include <array>

namespace fewest::grid {
namespace {

using Block = std::array<std::uint64_t, 64>;

// Exchanges the top right and bottom left quarters of the block, then those of each quarter, and so
// on down to single bits (Warren, Hacker's Delight).
void transpose(Block& block) {
  std::uint64_t left_halves = 0xFFFF'FFFF;
  for (std::size_t half = 32; half > 0; half /= 2, left_halves ^= left_halves << half) {
    for (std::size_t top = 0; top < 64; top += 2 * half) {
      for (std::size_t row = top; row < top + half; ++row) {
        const std::uint64_t difference = ((block[row] >> half) ^ block[row + half]) & left_halves;
        block[row] ^= difference << half;
        block[row + half] ^= difference;
      }
    }
  }
}

}  // namespace

std::optional<BitGrid> transposed(const BitGrid& grid, Meter& meter) {
  BitGrid turned(grid.cols, grid.rows);
  Block block{};
  support::Pacer pacer(meter);
  for (int top = 0; top < grid.rows; top += 64) {
    for (int left = 0; left < grid.cols; left += 64) {
      if (!pacer.proceed(4 * block.size())) return std::nullopt;
      for (int i = 0; i < 64; ++i) block[i] = top + i < grid.rows ? grid.words(top + i)[left / 64] : 0;
      transpose(block);
      for (int i = 0; i < std::min(64, grid.cols - left); ++i) turned.words(left + i)[top / 64] = block[i];
    }
  }
  return turned;
}

}  // namespace fewest::grid
