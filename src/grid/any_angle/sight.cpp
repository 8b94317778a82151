#include "grid/any_angle/sight.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "grid/any_angle/row_reader.hpp"

namespace fewest::grid {
namespace {

template <int Right>
bool are_all_open(const BitGrid& open, CellIndex first, int count) {
  for (; count > cells_per_read; count -= cells_per_read, first += Right * cells_per_read)
    if (cells_alike<Right>(open, first, true) < cells_per_read) return false;
  return cells_alike<Right>(open, first, true) >= count;
}

// Along a line of the grid, one side must be open at each cell, and from one cell to the next the same side.
bool is_line_clear(const BitGrid& open, CellIndex first, int cells, CellIndex ahead, CellIndex aside) {
  unsigned before = 3;
  for (; cells > 0; --cells, first += ahead) {
    const unsigned sides = (open[first] ? 1 : 0) | (open[first - aside] ? 2 : 0);
    if ((sides & std::exchange(before, sides)) == 0) return false;
  }
  return true;
}

// The segment goes down, or is flat. Columns are counted from the first cell's, in the direction of Right, and the
// column at which it leaves each row is kept as a whole number and a remainder.
template <int Right>
bool are_rows_clear(const BitGrid& open, Spot from, Spot to) {
  const std::int64_t down = to.y - from.y;
  const std::int64_t across = std::abs(to.x - from.x);
  const Cell first{cell_entered(from.y, 1), cell_entered(from.x, Right)};
  const Cell last{cell_entered(to.y, -1), cell_entered(to.x, -Right)};
  CellIndex row = open.index(first);
  int entered = 0;
  if (last.row > first.row) {
    const std::int64_t one_column = down * spots_per_cell;
    const std::int64_t inset = (Right * from.x) & (spots_per_cell - 1);
    const std::int64_t first_exit = inset * down + (spots_per_cell - from.y % spots_per_cell) * across;
    const auto whole_step = static_cast<int>(across / down);
    const std::int64_t part_step = across % down * spots_per_cell;
    auto whole = static_cast<int>(first_exit / one_column);
    std::int64_t part = first_exit % one_column;
    for (int rows = last.row - first.row; rows > 0; --rows, row += open.stride) {
      if (!are_all_open<Right>(open, row + Right * entered, whole - entered + (part != 0 ? 1 : 0))) return false;
      const CellIndex beside = row + Right * whole;
      if (part == 0 && !open[beside] && !open[beside + open.stride - Right]) return false;  // Between two corners.
      entered = whole;
      part += part_step;
      const bool carries = part >= one_column;
      whole += whole_step + (carries ? 1 : 0);
      part -= carries ? one_column : 0;
    }
  }
  return are_all_open<Right>(open, row + Right * entered, Right * (last.col - first.col) - entered + 1);
}

}  // namespace

bool is_in_sight(const BitGrid& open, Spot from, Spot to) {
  if (from == to) return touches_an_open_cell(open, from);
  if (to < from) std::swap(from, to);
  const Cell first{cell_entered(from.y, 1), cell_entered(from.x, 1)};
  if (from.y == to.y && is_on_a_line(from.y))
    return is_line_clear(open, open.index(first), cell_entered(to.x, -1) - first.col + 1, 1, open.stride);
  if (from.x == to.x && is_on_a_line(from.x))
    return is_line_clear(open, open.index(first), cell_entered(to.y, -1) - first.row + 1, open.stride, 1);
  return to.x >= from.x ? are_rows_clear<1>(open, from, to) : are_rows_clear<-1>(open, from, to);
}

// It works outwards from the spot's own row, so that the limit soon shuts out the rest.
std::optional<Spot> nearest_in_sight(const BitGrid& open, Spot from, std::span<const Spot> spots, const SpotBox& area,
                                     double limit) {
  std::optional<Spot> nearest;
  const auto look_through = [&](auto spot, const auto& end) {
    for (; spot != end && spot->y >= area.low.y && spot->y <= area.high.y; ++spot) {
      if (std::abs(spot->y - from.y) * Position::grain >= limit) return;
      if (!area.touches({*spot, *spot}) || distance(from, *spot) >= limit || !is_in_sight(open, from, *spot)) continue;
      nearest = *spot;
      limit = distance(from, *spot);
    }
  };
  const auto middle = std::ranges::lower_bound(spots, from);
  look_through(middle, spots.end());
  look_through(std::make_reverse_iterator(middle), spots.rend());
  return nearest;
}

// A route that turns where two blocked cells touch might pass between them, though each of its segments is in sight.
bool is_clear(const BitGrid& open, std::span<const Spot> waypoints) {
  for (std::size_t i = 0; i < waypoints.size(); ++i) {
    if (!is_in_sight(open, waypoints[i], waypoints[std::min(i + 1, waypoints.size() - 1)])) return false;
    if (i == 0 || i + 1 == waypoints.size()) continue;
    int open_cells = 0;
    for_each_cell_in(cells_touching(waypoints[i]), [&](Cell cell) { open_cells += open.at(cell) ? 1 : 0; });
    if (open_cells < 3) return false;
  }
  return true;
}

}  // namespace fewest::grid
