#include "grid/jps/jump_graph.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/bits.hpp"

namespace fewest::grid {
namespace {

constexpr int position_of(Cell step) { return (step.row + 1) * 3 + step.col + 1; }  // In a 3x3 square.

// Sets of directions have a bit for each.
constexpr auto bits_by_position = [] {
  std::array<unsigned, 9> bits{};
  for (std::size_t direction = 0; direction < steps.size(); ++direction)
    bits[position_of(steps[direction])] = 1U << direction;
  return bits;
}();

unsigned bit_for(Cell step) { return bits_by_position[position_of(step)]; }

// The directions of a cell's forced neighbours: the turns that walls force on a route that arrives by `direction`.
unsigned forced_directions(const JumpView& view, Cell cell, int direction) {
  const auto is_open = [&](Cell step) { return view.open[view.open.index(cell + step)]; };
  const Cell ahead = steps[direction];
  unsigned forced = 0;
  if (direction >= straight_steps) {
    // After cutting a wall's corner, a route may bend round that wall.
    for (const Cell part : {Cell{ahead.row, 0}, Cell{0, ahead.col}}) {
      const Cell round_the_wall = ahead - part * 2;
      if (!is_open(part * -1) && can_step(view.open, view.diagonals, view.open.index(cell), round_the_wall))
        forced |= bit_for(round_the_wall);
    }
    return forced;
  }
  for (const Cell side : {Cell{ahead.col, ahead.row}, Cell{-ahead.col, -ahead.row}}) {
    if (cuts_corners(view.diagonals)) {
      if (!is_open(side)) forced |= bit_for(ahead + side);
    } else if (is_open(side) && !is_open(side - ahead)) {
      forced |= bit_for(side);
      if (view.diagonals == Diagonals::strict) forced |= bit_for(ahead + side);
    }
  }
  return forced;
}

}  // namespace

void JumpGraph::clear(bool keeps_room) {
  constexpr std::size_t least_slots = 256;          // A power of two, as every later size is.
  constexpr std::size_t most_slots_per_point = 64;  // Up to this, clearing them is quicker than growing them again.
  const bool were_slots_used = points_.size() * most_slots_per_point >= slots_.size();
  points_.assign(1, {});
  arrivals_.assign(from_nowhere + 1, {});
  jumps_.clear();
  slots_.assign(std::max(least_slots, were_slots_used && keeps_room ? slots_.size() : 0), 0);
}

std::size_t JumpGraph::bytes() const {
  return points_.size() * sizeof(Point) + arrivals_.size() * sizeof(Arrival) + jumps_.size() * sizeof(Jump) +
         slots_.size() * sizeof(std::uint32_t);
}

JumpGraph::Jump JumpGraph::start_at(Cell cell) { return {0, point_at(cell), from_nowhere}; }

std::span<const JumpGraph::Jump> JumpGraph::scan(const JumpView& view, Cell from, std::uint32_t arrival) {
  const bool is_start = arrival == from_nowhere;
  unsigned directions = (1U << step_count(view.diagonals)) - 1;
  if (const auto direction = static_cast<int>(arrivals_[arrival].direction); !is_start && direction != any_direction) {
    directions = (1U << direction) | forced_directions(view, from, direction);
    if (is_fan(view.diagonals, direction))
      directions |= (1U << sides_of(direction)[0]) | (1U << sides_of(direction)[1]);
  }
  start_jumps_.clear();
  std::vector<Jump>& out = is_start ? start_jumps_ : jumps_;
  const std::size_t first = out.size();
  static constexpr std::array scanners{&JumpGraph::scan_direction<0>, &JumpGraph::scan_direction<1>,
                                       &JumpGraph::scan_direction<2>, &JumpGraph::scan_direction<3>,
                                       &JumpGraph::scan_direction<4>, &JumpGraph::scan_direction<5>,
                                       &JumpGraph::scan_direction<6>, &JumpGraph::scan_direction<7>};
  support::for_each_bit(directions, [&](int direction) { (this->*scanners[direction])(view, from, out); });
  if (!is_start) {
    arrivals_[arrival].first = static_cast<std::uint32_t>(first);
    arrivals_[arrival].count = static_cast<std::uint32_t>(out.size() - first);
  }
  return std::span(out).subspan(first);
}

// Compiled for each direction, so that the fan's loop holds only its loads and tests.
template <int Direction>
void JumpGraph::scan_direction(const JumpView& view, Cell from, std::vector<Jump>& out) {
  const BitGrid& open = view.open;
  const Diagonals diagonals = view.diagonals;
  const auto scan_line = [&]<int Line>(Cell at, CellIndex index) {
    const int distance = view.lines.jump(at, Line);
    const CellIndex offset = steps[Line].row * open.stride + steps[Line].col;
    if (!open[index + distance * offset]) return;  // It ran into a wall.
    out.push_back(jump_to(view, from, at + steps[Line] * distance, Line));
  };
  CellIndex index = open.index(from);
  if constexpr (Direction < straight_steps)
    if (!is_fan(diagonals, Direction)) return scan_line.template operator()<Direction>(from, index);

  for (Cell at = from; can_step(open, diagonals, index, steps[Direction]);) {
    at = at + steps[Direction];
    index += steps[Direction].row * open.stride + steps[Direction].col;
    if (view.is_near_a_patch(index) || (cuts_corners(diagonals) && forced_directions(view, at, Direction) != 0))
      return out.push_back(jump_to(view, from, at, Direction));
    scan_line.template operator()<sides_of(Direction)[0]>(at, index);
    scan_line.template operator()<sides_of(Direction)[1]>(at, index);
  }
}

JumpGraph::Jump JumpGraph::jump_to(const JumpView& view, Cell from, Cell to, int direction) {
  if (view.is_near_a_patch(view.open.index(to))) direction = any_direction;
  const std::uint32_t point = point_at(to);
  std::uint32_t arrival = points_[point].first_arrival;
  while (arrival != 0 && std::cmp_not_equal(arrivals_[arrival].direction, direction)) arrival = arrivals_[arrival].next;
  if (arrival == 0) {
    arrival = static_cast<std::uint32_t>(arrivals_.size());
    arrivals_.push_back({.next = points_[point].first_arrival, .direction = static_cast<std::uint32_t>(direction)});
    points_[point].first_arrival = arrival;
  }
  return {view.length(from, to), point, arrival};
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

// The slot that holds the cell's point, or else the empty one where it belongs.
std::uint32_t& JumpGraph::slot_of(Cell cell) {
  const std::size_t mask = slots_.size() - 1;
  // Fibonacci hashing: the top bits of a product with 2^64 over the golden ratio.
  const std::uint64_t product = std::bit_cast<std::uint64_t>(cell) * support::fibonacci_multiplier;
  auto at = static_cast<std::size_t>(product >> std::countl_zero(std::uint64_t{mask}));
  assert(at <= mask);
  while (slots_[at] != 0 && points_[slots_[at]].cell != cell) at = (at + 1) & mask;
  return slots_[at];
}

}  // namespace fewest::grid
