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
      if (!open(part * -1) && can_step(ground.open, ground.diagonals, ground.open.index(cell), on - part * 2)) ways |= bit_for(on - part * 2);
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
  return points_.size() * sizeof(Point) + arrivals_.size() * sizeof(Arrival) + jumps_.size() * sizeof(Jump) + slots_.size() * sizeof(std::uint32_t);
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
  support::for_each_bit(ways, [&](int way) { is_fan(ground.diagonals, way) ? scan_fan(ground, from, way, out) : scan_line(ground, from, from, way, out); });
  if (!is_start) {
    arrivals_[arrival].first = static_cast<std::uint32_t>(first);
    arrivals_[arrival].count = static_cast<std::uint32_t>(out.size() - first);
  }
  return std::span(out).subspan(first);
}

inline void JumpGraph::scan_line(const JumpGround& ground, Cell from, Cell at, int way, std::vector<Jump>& out) {
  const Cell stop = at + steps[way] * ground.lines.jump(at, way);
  if (ground.open[ground.open.index(stop)]) out.push_back(jump_to(stop, way, ground.lengths.between(from, stop)));
}

void JumpGraph::scan_fan(const JumpGround& ground, Cell from, int fan, std::vector<Jump>& out) {
  const std::array<int, 2> sides = sides_of(fan);
  for (Cell at = from; can_step(ground.open, ground.diagonals, ground.open.index(at), steps[fan]);) {
    at = at + steps[fan];
    if (ground.diagonals > Diagonals::strict && forced_ways(ground, at, fan) != 0) return out.push_back(jump_to(at, fan, ground.lengths.between(from, at)));
    scan_line(ground, from, at, sides[0], out);
    scan_line(ground, from, at, sides[1], out);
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
