#include "grid/clearance.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "grid/steps.hpp"

namespace fewest::grid {
namespace {

constexpr double tolerance = 1e-9;

int reach_of(const Layout& map, double radius) {
  return static_cast<int>(std::min<double>(radius + tolerance, std::max(map.rows, map.cols)));
}

// Grows each set bit by one to either side.
void widen(std::vector<std::uint64_t>& words) {
  std::uint64_t before = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::uint64_t after = i + 1 < words.size() ? words[i + 1] : 0;
    before = std::exchange(words[i], words[i] | words[i] << 1 | words[i] >> 1 | before >> 63 | after << 63);
  }
}

}  // namespace

// A disc is a stack of lines. Each row's walls are widened a cell at a time, and taken out of the
// rows above and below at which the disc is just that wide.
BitGrid clear_cells(const BitGrid& open, double radius) {
  const double limit = (radius + tolerance) * (radius + tolerance);
  BitGrid whole_row(1, open.cols);
  whole_row.fill(0, 0, open.cols, true);
  BitGrid clear = open;
  std::vector<std::uint64_t> walls(open.words(0).size());
  for (int row = 0; row < open.rows; ++row) {
    std::ranges::transform(open.words(row), whole_row.words(0), walls.begin(), std::bit_xor{});
    if (std::ranges::all_of(walls, [](std::uint64_t word) { return word == 0; })) continue;
    double width = 0;
    for (int offset = std::min(reach_of(open, radius), open.rows); offset >= 0; --offset) {
      for (; width < open.cols && (width + 1) * (width + 1) + static_cast<double>(offset) * offset <= limit; ++width)
        widen(walls);
      for (const int other : {row - offset, row + offset}) {
        if (other < 0 || other >= open.rows) continue;
        std::ranges::transform(clear.words(other), walls, clear.words(other).begin(),
                               [](std::uint64_t a, std::uint64_t b) { return a & ~b; });
      }
    }
  }
  return clear;
}

// The cells within reach may change, and they depend on those within twice the reach.
void update_clear_cells(BitGrid& clear, const BitGrid& open, double radius, Cell cell,
                        const std::function<void(Cell)>& changed) {
  const int reach = reach_of(open, radius);
  const auto corner = [&](int offset) {
    return Cell{std::clamp(cell.row + offset, 0, open.rows), std::clamp(cell.col + offset, 0, open.cols)};
  };
  const Cell origin = corner(-2 * reach);
  const Cell size = corner(2 * reach + 1) - origin;
  BitGrid window(size.row, size.col);
  for (Cell at; at.row < size.row; ++at.row)
    for (at.col = 0; at.col < size.col; ++at.col) window.set(at, open.at(origin + at));
  window = clear_cells(window, radius);

  const Cell first = corner(-reach);
  const Cell last = corner(reach + 1);
  for (Cell at = first; at.row < last.row; ++at.row) {
    for (at.col = first.col; at.col < last.col; ++at.col) {
      if (clear.at(at) == window.at(at - origin)) continue;
      clear.set(at, !clear.at(at));
      changed(at);
    }
  }
}

}  // namespace fewest::grid
