#include "grid/crossings/group_sweep.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

namespace fewest::grid {
namespace {

constexpr std::uint64_t whole_side = support::low_bits(Tiling::side);

GroupDistances all_unreached() {
  GroupDistances distances{};
  distances.from.fill(infinity);
  return distances;
}

// Halves the cells across their longer extent, at a whole number of groups, until each part is one group.
void sort_into_groups(std::span<std::size_t> order, std::span<const Cell> cells) {
  if (order.size() <= group_size) return;
  const auto extent = [&](int Cell::* coordinate) {
    const auto [low, high] = std::ranges::minmax(order, {}, [&](std::size_t i) { return cells[i].*coordinate; });
    return cells[high].*coordinate - cells[low].*coordinate;
  };
  int Cell::* const longer = extent(&Cell::row) > extent(&Cell::col) ? &Cell::row : &Cell::col;
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(cells[i].*longer, i); });
  const std::size_t half = (order.size() + group_size - 1) / group_size / 2 * group_size;
  sort_into_groups(order.first(half), cells);
  sort_into_groups(order.subspan(half), cells);
}

}  // namespace

std::vector<std::size_t> in_order_of_nearness(std::span<const Cell> cells) {
  std::vector<std::size_t> order(cells.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  sort_into_groups(order, cells);
  return order;
}

Approach::Approach(const GridView& view, Cell to) : cell(to) {
  if (view.open.at(to)) from_gates = Surroundings(cost_kernel(), view.reversed(), to).borders();
}

void GroupSweep::tell_neighbour(Cell tile, int side, std::uint64_t improved, double least) {
  if (improved == 0 || !tiling_.contains(tile + steps[side])) return;
  const Place neighbour = tiling_.place(tile + steps[side]);
  news_[neighbour] |= improved << (opposite(side) * Tiling::side);
  queue_.push({neighbour, opposite(side), {least, least}});
}

void GroupSweep::run(const GridView& view, const Crossings& crossings, std::span<const Cell> ends, Meter& meter) {
  assert(ends.size() <= group_size);
  if (!meter.charge(bytes_for(view.open))) return;
  tiling_ = Tiling(view.open);
  distances_.assign(tiling_.borders() * Tiling::side, all_unreached());
  news_.assign(tiling_.places(), 0);
  queue_.reset(tiling_.places());
  ends_.assign(ends.size(), std::nullopt);
  for (std::size_t end = 0; end < ends.size(); ++end) {
    if (!view.open.at(ends[end])) continue;
    const Surroundings& around = ends_[end].emplace(cost_kernel(), view, ends[end]);
    for (int side = 0; side < straight_steps; ++side) {
      for (int along = 0; along < Tiling::side; ++along)
        distances_[first_gate(around.tile(), side) + along].from[end] = around.borders()[side][along];
      tell_neighbour(around.tile(), side, whole_side, 0);
    }
  }

  const CrossingKernel cross = crossing_kernel();
  while (const auto news = queue_.pop()) {
    if (!meter.expand()) return;
    const Cell tile = tiling_.tile(news->place);
    GroupTurn turn{crossings.tiles.get() + static_cast<std::size_t>(tile.row) * tiling_.across + tile.col,
                   view.backwards,
                   std::exchange(news_[news->place], 0),
                   {}};
    for (int side = 0; side < straight_steps; ++side) turn.borders[side] = &distances_[first_gate(tile, side)];
    meter.stats.generated += static_cast<std::uint64_t>(support::count_bits(turn.news));
    const Crossed crossed = cross(turn);
    for (int side = 0; side < straight_steps; ++side)
      tell_neighbour(tile, side, (crossed.improved >> (side * Tiling::side)) & whole_side, crossed.least[side]);
  }
}

GroupDistances GroupSweep::distances_to(const Approach& approach) const {
  const Cell tile = Tiling::tile_of(approach.cell);
  GroupDistances best = all_unreached();
  for (std::size_t end = 0; end < ends_.size(); ++end)
    if (const auto& around = ends_[end]; around && around->tile() == tile) best.from[end] = around->at(approach.cell);
  for (int side = 0; side < straight_steps; ++side) {
    for (int along = 0; along < Tiling::side; ++along) {
      const GroupDistances& gate = distances_[first_gate(tile, side) + along];
      const double rest = approach.from_gates[side][along];
      for (int end = 0; end < group_size; ++end) best.from[end] = std::min(best.from[end], gate.from[end] + rest);
    }
  }
  return best;
}

}  // namespace fewest::grid
