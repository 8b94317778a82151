#include "grid/corners.hpp"

namespace fewest::grid {

Corners::Corners(const BitGrid& open, const JumpLines& lines, Diagonals diagonals)
    : Corners(open, lines.always_passed(), diagonals) {}

Corners::Corners(const BitGrid& open, const BitGrid& passable, Diagonals diagonals)
    : open_(open), diagonals_(diagonals), lines_(passable), corners_(open) {
  for (std::size_t word = 0; word < open.words().size(); ++word) {
    before_.push_back(static_cast<std::uint32_t>(cells_.size()));
    support::for_each_bit(corners_.words()[word] &= ~passable.words()[word],
                          [&](int bit) { cells_.push_back(open.cell(static_cast<Index>(word * 64) + bit)); });
  }
}

std::size_t Corners::bytes() const {
  return open_.size() / 8 * 5 + before_.size() * sizeof(std::uint32_t) + cells_.size() * sizeof(Cell);
}

// Where corners cannot be cut, a link is needed only if every shortest way along it is free: were
// there a wall or a corner in that parallelogram, a way through some corner would be as short. So
// each jump to a side needs to look no farther than the one before it.
template <int Fan>
void Corners::find_in_fan(Cell from, const std::array<int, 4>& free, std::vector<Cell>& linked) const {
  constexpr std::array<int, 2> sides = sides_of(Fan);
  const bool narrows = diagonals_ <= Diagonals::strict;
  std::array<int, 2> reach{free[sides[0]], free[sides[1]]};
  if (!narrows) reach.fill(Map::max_side);
  for (Cell at = from; can_step(open_, diagonals_, open_.index(at), steps[Fan]);) {
    at = at + steps[Fan];
    if (contains(at)) return linked.push_back(at);
#pragma GCC unroll 2
    for (std::size_t side = 0; side < 2; ++side) {
      if (reach[side] == 0) continue;
      const int distance = lines_.jump(at, sides[side]);
      if (distance > reach[side]) continue;
      if (const Cell stop = at + steps[sides[side]] * distance; contains(stop)) linked.push_back(stop);
      if (narrows) reach[side] = distance - 1;
    }
  }
}

void Corners::find_links(Cell from, std::vector<Cell>& linked) const {
  linked.clear();
  std::array<int, 4> free{};
  for (int way = 0; way < straight_steps; ++way) {
    if (is_fan(diagonals_, way)) continue;
    free[way] = lines_.jump(from, way) - 1;
    if (const Cell stop = from + steps[way] * (free[way] + 1); contains(stop)) linked.push_back(stop);
  }
  if (diagonals_ == Diagonals::none) {
    find_in_fan<south>(from, free, linked);
    find_in_fan<north>(from, free, linked);
  } else {
    find_in_fan<4>(from, free, linked);
    find_in_fan<5>(from, free, linked);
    find_in_fan<6>(from, free, linked);
    find_in_fan<7>(from, free, linked);
  }
}

void Corners::follow_link(Waypoints& route, Cell to) const {
  const Cell from = route.back();
  const Cell fan_first = elbow(diagonals_, from, to);
  if (fan_first != from && fan_first != to) {
    const Cell fan_last = elbow(diagonals_, to, from);
    const bool goes_on = route.size() > 1 && heading(route[route.size() - 2], from) == heading(from, fan_last);
    const auto is_free = [&](Cell a, Cell b) {
      return diagonals_ <= Diagonals::strict || is_canonically_clear(open_, diagonals_, a, b);
    };
    extend(route, (goes_on ? is_free(to, from) : !is_free(from, to)) ? fan_last : fan_first);
  }
  extend(route, to);
}

}  // namespace fewest::grid
