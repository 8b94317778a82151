// An edge is a fan and a straight part, in either order. Which of them it has cannot be predicted, so
// the walk is branch-free. It takes most of the time of a query on labels.
#include "grid/hierarchy/edge_walker.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace fewest::grid {
namespace {

// A number for each direction, and 0 for none.
int heading_code(int rows, int cols) { return 3 * sign(rows) + sign(cols); }

template <class T>
T branch_free_select(bool condition, T if_true, T if_false) {
  return std::bit_cast<T>(support::select(condition ? 1 : 0, std::bit_cast<std::uint64_t>(if_true),
                                          std::bit_cast<std::uint64_t>(if_false)));
}

// Where a corner may be cut, only one of an edge's two canonical routes need be free.
bool takes_fan_last(const SubgoalGraph& graph, Cell from, Cell to, bool would_rather) {
  return would_rather ? graph.are_in_sight(to, from) : !graph.are_in_sight(from, to);
}

// Returns the last of the waypoints that it wrote.
template <bool HasDiagonals>
Cell* walk(const SubgoalGraph& graph, std::span<const Cell> cells, Cell* last) {
  const bool must_look = cuts_corners(graph.diagonals());
  int heading = 0;
  const auto go = [&](int towards, Cell to) {
    last += static_cast<int>(towards != 0) & static_cast<int>(towards != heading);
    *last = to;
    heading = towards + (heading & -static_cast<int>(towards == 0));
  };
  *last = cells[0];
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Cell from = cells[i - 1];
    const Cell to = cells[i];
    const Cell whole = to - from;
    const int diagonal = std::min(std::abs(whole.row), std::abs(whole.col));
    const Cell fan = HasDiagonals
                         ? Cell{std::clamp(whole.row, -diagonal, diagonal), std::clamp(whole.col, -diagonal, diagonal)}
                         : Cell{whole.row, 0};
    const int fan_code = heading_code(fan.row, fan.col);
    const int straight_code = heading_code(whole.row - fan.row, whole.col - fan.col);
    bool is_fan_last = straight_code == heading;
    if (must_look && fan_code != 0 && straight_code != 0) is_fan_last = takes_fan_last(graph, from, to, is_fan_last);
    const int exchange = (fan_code ^ straight_code) & -static_cast<int>(is_fan_last);
    go(fan_code ^ exchange, branch_free_select(is_fan_last, to - fan, from + fan));
    go(straight_code ^ exchange, to);
  }
  return last;
}

// In corridors that are one cell wide, every edge runs along a row or a column.
bool are_all_straight(std::span<const Cell> cells) {
  const auto is_slanted = [](Cell from, Cell to) { return ((from.row != to.row) & (from.col != to.col)) != 0; };
  return std::ranges::adjacent_find(cells, is_slanted) == cells.end();
}

// The same walk over such edges, which only has to drop the cells where the route goes straight on.
Cell* walk_straight(std::span<const Cell> cells, Cell* last) {
  int heading = 0;
  *last = cells[0];
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Cell edge = cells[i] - cells[i - 1];
    if (edge == Cell{}) continue;
    const int towards = heading_code(edge.row, edge.col);
    last += towards != std::exchange(heading, towards) ? 1 : 0;
    *last = cells[i];
  }
  return last;
}

}  // namespace

Waypoints EdgeWalker::follow_edges(const SubgoalGraph& graph, std::span<const Cell> cells) {
  if (scratch_.size() < 2 * cells.size()) scratch_.resize(2 * cells.size());
  Cell* const first = scratch_.data();
  if (are_all_straight(cells)) return {first, walk_straight(cells, first) + 1};
  Cell* const last =
      graph.diagonals() == Diagonals::none ? walk<false>(graph, cells, first) : walk<true>(graph, cells, first);
  return {first, last + 1};
}

}  // namespace fewest::grid
