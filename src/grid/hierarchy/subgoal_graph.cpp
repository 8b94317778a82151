#include "grid/hierarchy/subgoal_graph.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace fewest::grid {

SubgoalGraph::SubgoalGraph(const BitGrid& open, const Rules& rules)
    : open_(open), diagonals_(rules.diagonals), lengths_(rules), subgoals_before_(open.words().size()) {}

// `cells_in_word(position)` gives the stops in a word of the grid. False if the meter stopped.
bool SubgoalGraph::find_stops(Stops& stops, Meter& meter, auto cells_in_word) const {
  stops.cells = BitGrid(open_.rows, open_.cols);
  BitGrid passable = open_;
  const bool is_marked = for_each_word(open_, meter, [&](const std::uint64_t* word) {
    const auto position = static_cast<std::size_t>(word - open_.words().data());
    stops.cells.words()[position] = cells_in_word(position);
    passable.words()[position] &= ~stops.cells.words()[position];
  });
  auto lines = is_marked ? JumpLines::passing(passable, meter) : std::nullopt;
  if (!lines) return false;
  stops.lines = *std::move(lines);
  return true;
}

std::optional<SubgoalGraph> SubgoalGraph::build(const BitGrid& open, const BitGrid& passable, const Rules& rules,
                                                Meter& meter) {
  if (!meter.charge(open.size()))
    return std::nullopt;  // With the lines, which count themselves, and grids made on the way.
  SubgoalGraph graph(open, rules);
  const auto number_subgoals = [&](std::size_t word) {
    const std::uint64_t subgoals = open.words()[word] & ~passable.words()[word];
    graph.subgoals_before_[word] = static_cast<std::uint32_t>(graph.cells_.size());
    support::for_each_bit(subgoals,
                          [&](int bit) { graph.cells_.push_back(open.cell(static_cast<CellIndex>(word * 64) + bit)); });
    return subgoals;
  };
  if (!graph.find_stops(graph.subgoals_, meter, number_subgoals) || !meter.charge(graph.cells_.size() * sizeof(Cell)))
    return std::nullopt;
  if (cuts_corners(rules.diagonals)) return graph;

  // The subgoals with a corner to their right in one neighbouring row, or to their left in the other.
  const auto with_corners = [&](std::ptrdiff_t to_the_first_row) {
    return [&, to_the_first_row](std::size_t word) {
      const std::uint64_t* const here = &open.words()[word];
      const std::uint64_t* const first = here + to_the_first_row;
      const std::uint64_t* const second = here - to_the_first_row;
      const std::uint64_t on_the_right = ~right_neighbours(first) & *first & right_neighbours(here);
      const std::uint64_t on_the_left = ~left_neighbours(second) & *second & left_neighbours(here);
      return graph.subgoals_.cells.words()[word] & (on_the_right | on_the_left);
    };
  };
  const auto down = static_cast<std::ptrdiff_t>(open.row_words());
  if (!graph.find_stops(graph.beside_falling_, meter, with_corners(-down)) ||
      !graph.find_stops(graph.beside_rising_, meter, with_corners(down)))
    return std::nullopt;
  return graph;
}

std::size_t SubgoalGraph::bytes() const {
  constexpr std::size_t grids_of_stops = straight_steps + 1;
  const std::size_t grids = 1 + grids_of_stops * (cuts_corners(diagonals_) ? 1 : 3);
  return open_.size() / 8 * grids + subgoals_before_.size() * sizeof(std::uint32_t) + cells_.size() * sizeof(Cell);
}

// One jump from a cell of a fan. The direction is a constant, so that the jump has no choices to make.
template <int Side>
FEWEST_ALWAYS_INLINE inline void SubgoalGraph::look_aside(Cell at, const Stops& stops, bool narrows, int& reach,
                                                          std::vector<Cell>& neighbours) {
  if (reach == 0) return;
  const int distance = stops.lines.jump(at, Side);
  if (distance > reach) return;
  if (const Cell stop = at + steps[Side] * distance; stops.contains(stop)) neighbours.push_back(stop);
  if (narrows) reach = distance - 1;
}

// Where corners cannot be cut, an edge is needed only if every shortest route along it is free: were
// there a wall or a stop in that parallelogram, a route through some stop would be as short. So
// each jump to a side needs to look no farther than the one before it.
template <int Quadrant, bool HasDiagonals>
void SubgoalGraph::scan_quadrant(Cell from, const Stops& stops, std::vector<Cell>& neighbours) const {
  constexpr std::array<int, 2> sides = sides_of(Quadrant);
  constexpr std::size_t vertical = is_fan(Diagonals::none, sides[0]) ? 0 : 1;
  constexpr Cell step = steps[HasDiagonals ? Quadrant : sides[vertical]];
  const bool narrows = !cuts_corners(diagonals_);

  std::array<int, 2> reach{};
  for (std::size_t side = 0; side < 2; ++side) {
    const int distance = stops.lines.jump(from, sides[side]);
    const Cell stop = from + steps[sides[side]] * distance;
    if (stops.contains(stop) && std::ranges::find(neighbours, stop) == neighbours.end()) neighbours.push_back(stop);
    reach[side] = narrows ? distance - 1 : Map::max_side;
  }
  int steps_left = HasDiagonals ? Map::max_side : std::exchange(reach[vertical], 0);
  for (Cell at = from; steps_left-- > 0 && can_step(open_, diagonals_, open_.index(at), step);) {
    at = at + step;
    if (stops.contains(at)) return neighbours.push_back(at);
    look_aside<sides[0]>(at, stops, narrows, reach[0], neighbours);
    look_aside<sides[1]>(at, stops, narrows, reach[1], neighbours);
  }
}

void SubgoalGraph::scan(Cell from, const Stops& falling, const Stops& rising, std::vector<Cell>& neighbours) const {
  neighbours.clear();
  const auto scan_all = [&]<bool HasDiagonals>(std::bool_constant<HasDiagonals>) {
    scan_quadrant<south_east, HasDiagonals>(from, falling, neighbours);
    scan_quadrant<south_west, HasDiagonals>(from, rising, neighbours);
    scan_quadrant<north_west, HasDiagonals>(from, falling, neighbours);
    scan_quadrant<north_east, HasDiagonals>(from, rising, neighbours);
  };
  diagonals_ == Diagonals::none ? scan_all(std::false_type{}) : scan_all(std::true_type{});
}

}  // namespace fewest::grid
