#include "grid/hierarchy/subgoal_graph.hpp"

#include <utility>

namespace fewest::grid {

SubgoalGraph::SubgoalGraph(const BitGrid& open, JumpLines lines, const Rules& rules)
    : open_(open),
      diagonals_(rules.diagonals),
      lengths_(rules),
      lines_(std::move(lines)),
      subgoals_(open.rows, open.cols),
      subgoals_before_(open.words().size()) {}

std::optional<SubgoalGraph> SubgoalGraph::build(const BitGrid& open, const BitGrid& passable, const Rules& rules,
                                                Meter& meter) {
  if (!meter.charge(open.size())) return std::nullopt;  // A byte a cell, with the grids that are made on the way.
  auto stopping = JumpLines::passing(passable, meter);
  if (!stopping) return std::nullopt;

  SubgoalGraph graph(open, *std::move(stopping), rules);
  const bool finished = for_each_word(open, meter, [&](const std::uint64_t* cells) {
    const auto word = static_cast<std::size_t>(cells - open.words().data());
    const std::uint64_t subgoals = *cells & ~passable.words()[word];
    graph.subgoals_.words()[word] = subgoals;
    graph.subgoals_before_[word] = static_cast<std::uint32_t>(graph.cells_.size());
    support::for_each_bit(subgoals,
                          [&](int bit) { graph.cells_.push_back(open.cell(static_cast<CellIndex>(word * 64) + bit)); });
  });
  if (!finished || !meter.charge(std::uint64_t{graph.cells_.size()} * sizeof(Cell))) return std::nullopt;
  return graph;
}

std::size_t SubgoalGraph::bytes() const {
  constexpr std::size_t bit_grids = straight_steps + 2;
  return open_.size() / 8 * bit_grids + subgoals_before_.size() * sizeof(std::uint32_t) + cells_.size() * sizeof(Cell);
}

// `free` is how many cells a jump from `from` passes in each straight direction.
//
// Where corners cannot be cut, an edge is needed only if every shortest route along it is free: were
// there a wall or a subgoal in that parallelogram, a route through some subgoal would be as short. So
// each jump to a side needs to look no farther than the one before it.
template <int Fan>
void SubgoalGraph::find_in_fan(Cell from, const std::array<int, straight_steps>& free,
                               std::vector<Cell>& neighbours) const {
  constexpr std::array<int, 2> sides = sides_of(Fan);
  const bool narrows = !cuts_corners(diagonals_);
  std::array<int, 2> reach{free[sides[0]], free[sides[1]]};
  if (!narrows) reach.fill(Map::max_side);
  for (Cell at = from; can_step(open_, diagonals_, open_.index(at), steps[Fan]);) {
    at = at + steps[Fan];
    if (contains(at)) return neighbours.push_back(at);
    FEWEST_UNROLL(2)
    for (std::size_t side = 0; side < 2; ++side) {
      if (reach[side] == 0) continue;
      const int distance = lines_.jump(at, sides[side]);
      if (distance > reach[side]) continue;
      if (const Cell stop = at + steps[sides[side]] * distance; contains(stop)) neighbours.push_back(stop);
      if (narrows) reach[side] = distance - 1;
    }
  }
}

void SubgoalGraph::find_neighbours(Cell from, std::vector<Cell>& neighbours) const {
  neighbours.clear();
  std::array<int, straight_steps> free{};
  for (int direction = 0; direction < straight_steps; ++direction) {
    if (is_fan(diagonals_, direction)) continue;
    free[direction] = lines_.jump(from, direction) - 1;
    if (const Cell stop = from + steps[direction] * (free[direction] + 1); contains(stop)) neighbours.push_back(stop);
  }
  if (diagonals_ == Diagonals::none) {
    find_in_fan<south>(from, free, neighbours);
    find_in_fan<north>(from, free, neighbours);
  } else {
    find_in_fan<south_east>(from, free, neighbours);
    find_in_fan<south_west>(from, free, neighbours);
    find_in_fan<north_west>(from, free, neighbours);
    find_in_fan<north_east>(from, free, neighbours);
  }
}

// An edge that turns is the canonical route from one of its ends: its fan comes first, or last.
void SubgoalGraph::follow_edge(Waypoints& route, Cell to) const {
  const Cell from = route.back();
  const Cell fan_first = turning_point(diagonals_, from, to);
  if (fan_first != from && fan_first != to) {
    const Cell fan_last = turning_point(diagonals_, to, from);
    const bool goes_on = route.size() > 1 && heading(route[route.size() - 2], from) == heading(from, fan_last);
    const auto is_free = [&](Cell a, Cell b) {
      return !cuts_corners(diagonals_) || is_canonically_clear(open_, diagonals_, a, b);
    };
    const bool takes_fan_last = goes_on ? is_free(to, from) : !is_free(from, to);
    extend(route, takes_fan_last ? fan_last : fan_first);
  }
  extend(route, to);
}

Waypoints SubgoalGraph::follow_edges(std::span<const Cell> cells) const {
  Waypoints route;
  route.reserve(2 * cells.size());
  route.push_back(cells.front());
  for (const Cell cell : cells.subspan(1)) follow_edge(route, cell);
  return route;
}

}  // namespace fewest::grid
