#include "grid/jump_graph.hpp"

namespace fewest::grid {
namespace {

constexpr int way_of(Cell step) { return static_cast<int>(std::ranges::find(steps, step) - steps.begin()); }

constexpr auto ways_by_step = [] {
  std::array<std::uint8_t, 9> ways{};
  for (int i = 0; i < 9; ++i) ways[i] = static_cast<std::uint8_t>(way_of({i / 3 - 1, i % 3 - 1}));
  return ways;
}();

unsigned bit_for(Cell step) { return 1U << ways_by_step[step.row * 3 + step.col + 4]; }

// The turns that walls force on a route arriving by `way`, a bit for each direction.
unsigned forced_ways(const JumpGround& ground, Cell cell, int way) {
  const auto open = [&](Cell step) { return ground.open[ground.open.index(cell + step)]; };
  const Cell on = steps[way];
  unsigned ways = 0;
  if (way >= straight_steps) {
    for (const Cell part : {Cell{on.row, 0}, Cell{0, on.col}})
      if (!open(part * -1) && can_step(ground.open, ground.diagonals, ground.open.index(cell), on - part * 2))
        ways |= bit_for(on - part * 2);
    return ways;
  }
  for (const Cell side : {Cell{on.col, on.row}, Cell{-on.col, -on.row}}) {
    if (ground.diagonals > Diagonals::strict) {
      if (!open(side)) ways |= bit_for(on + side);
    } else if (open(side) && !open(side - on)) {
      ways |= bit_for(side) | (ground.diagonals == Diagonals::strict ? bit_for(on + side) : 0);
    }
  }
  return ways;
}

}  // namespace

void JumpGraph::clear() {
  points_.assign(1, {});
  arrivals_.assign(2, {});
  jumps_.clear();
  slots_.assign(256, 0);
}

std::size_t JumpGraph::bytes() const {
  return points_.size() * sizeof(Point) + arrivals_.size() * sizeof(Arrival) + jumps_.size() * sizeof(Jump) +
         slots_.size() * sizeof(std::uint32_t);
}

JumpGraph::Jump JumpGraph::start_at(Cell cell) { return {0, point_at(cell), from_nowhere}; }

std::span<const JumpGraph::Jump> JumpGraph::scan(const JumpGround& ground, Cell from, std::uint32_t arrival) {
  const bool is_start = arrival == from_nowhere;
  unsigned ways = (1U << step_count(ground.diagonals)) - 1;
  if (!is_start) {
    const auto way = static_cast<int>(arrivals_[arrival].way);
    ways = 1U << way | forced_ways(ground, from, way);
    if (is_fan(ground.diagonals, way)) ways |= 1U << sides_of(way)[0] | 1U << sides_of(way)[1];
  }
  start_jumps_.clear();
  std::vector<Jump>& out = is_start ? start_jumps_ : jumps_;
  const std::size_t first = out.size();
  static constexpr std::array scanners{&JumpGraph::scan_way<0>, &JumpGraph::scan_way<1>, &JumpGraph::scan_way<2>,
                                       &JumpGraph::scan_way<3>, &JumpGraph::scan_way<4>, &JumpGraph::scan_way<5>,
                                       &JumpGraph::scan_way<6>, &JumpGraph::scan_way<7>};
  support::for_each_bit(ways, [&](int way) { (this->*scanners[way])(ground, from, out); });
  if (!is_start) {
    arrivals_[arrival].first = static_cast<std::uint32_t>(first);
    arrivals_[arrival].count = static_cast<std::uint32_t>(out.size() - first);
  }
  return std::span(out).subspan(first);
}

// Compiled for each direction, so that the fan's loop holds only its loads and tests.
template <int Way>
void JumpGraph::scan_way(const JumpGround& ground, Cell from, std::vector<Jump>& out) {
  const BitGrid& open = ground.open;
  const Diagonals diagonals = ground.diagonals;
  const auto scan_line = [&]<int Line>(Cell at, Index index) {
    const int distance = ground.lines.jump(at, Line);
    if (!open[index + distance * (steps[Line].row * open.stride + steps[Line].col)]) return;
    const Cell stop = at + steps[Line] * distance;
    out.push_back(jump_to(stop, Line, ground.lengths.between(from, stop)));
  };
  Index index = open.index(from);
  if constexpr (Way < straight_steps)
    if (!is_fan(diagonals, Way)) return scan_line.template operator()<Way>(from, index);

  for (Cell at = from; can_step(open, diagonals, index, steps[Way]);) {
    at = at + steps[Way];
    index += steps[Way].row * open.stride + steps[Way].col;
    if (diagonals > Diagonals::strict && forced_ways(ground, at, Way) != 0)
      return out.push_back(jump_to(at, Way, ground.lengths.between(from, at)));
    scan_line.template operator()<sides_of(Way)[0]>(at, index);
    scan_line.template operator()<sides_of(Way)[1]>(at, index);
  }
}

JumpGraph::Jump JumpGraph::jump_to(Cell cell, int way, Length length) {
  const std::uint32_t point = point_at(cell);
  std::uint32_t arrival = points_[point].first_arrival;
  while (arrival != 0 && std::cmp_not_equal(arrivals_[arrival].way, way)) arrival = arrivals_[arrival].next;
  if (arrival == 0) {
    arrival = static_cast<std::uint32_t>(arrivals_.size());
    arrivals_.push_back({.next = points_[point].first_arrival, .way = static_cast<std::uint32_t>(way)});
    points_[point].first_arrival = arrival;
  }
  return {length, point, arrival};
}

std::uint32_t JumpGraph::point_at(Cell cell) {
  if (const std::uint32_t known = slot_of(cell); known != 0) return known;
  const auto point = static_cast<std::uint32_t>(points_.size());
  points_.push_back({.cell = cell});
  slot_of(cell) = point;
  if (points_.size() * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 4, 0);
    for (std::uint32_t id = 1; id < points_.size(); ++id) slot_of(points_[id].cell) = id;
  }
  return point;
}

std::uint32_t& JumpGraph::slot_of(Cell cell) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = std::bit_cast<std::uint64_t>(cell) * 0x9E37'79B9'7F4A'7C15 >> std::countl_zero(mask);
  while (slots_[at] != 0 && points_[slots_[at]].cell != cell) at = (at + 1) & mask;
  return slots_[at];
}

}  // namespace fewest::grid
