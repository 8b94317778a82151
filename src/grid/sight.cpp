#include "grid/sight.hpp"

#include <cstdint>
#include <cstdlib>

#include "grid/steps.hpp"

namespace fewest::grid {

// The segment crosses its i-th line between columns at the fraction (2i + 1) / (2 cols) of its length, and its j-th
// line between rows at (2j + 1) / (2 rows). `lead` is their difference times 2 rows cols, so its sign says which is
// next.
bool is_in_sight(const BitGrid& open, Cell from, Cell to) {
  const std::int64_t rows = std::abs(to.row - from.row);
  const std::int64_t cols = std::abs(to.col - from.col);
  const Cell way = heading(from, to);
  if (!open.at(from)) return false;
  for (std::int64_t lead = rows - cols; from != to;) {
    const Cell step{lead >= 0 ? way.row : 0, lead <= 0 ? way.col : 0};  // Both, through a corner.
    if (!can_step(open, Diagonals::cut, open.index(from), step)) return false;
    from = from + step;
    lead += (step.col != 0 ? 2 * rows : 0) - (step.row != 0 ? 2 * cols : 0);
  }
  return true;
}

}  // namespace fewest::grid
