#include "grid/sweep/tile_sweep.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "grid/steps.hpp"

namespace fewest::grid {

void TileSweep::begin(const BitGrid& open, std::span<const Cell> starts, std::span<const Cell> goals,
                      std::uint32_t limit, Meter& meter) {
  reset(open);
  limit_ = std::min<std::uint32_t>(limit, Tile::far - 1);
  for (const Cell start : starts) {
    const std::uint32_t slot = touch(open, place_of(start), meter);
    if (slot == 0) return;
    distance_of(slot, start) = 0;
    schedule(slot, 0);
  }
  for (const Cell goal : goals) {
    const std::uint32_t slot = touch(open, place_of(goal), meter);
    if (slot == 0) return;
    states_[slot].has_goal = true;
    goals_.emplace_back(place_of(goal), goal);
  }
  std::ranges::sort(goals_);
}

Outcome TileSweep::advance(const BitGrid& open, Meter& meter) {
  alignas(32) std::array<Tile::Line, 4> beyond;
  for (; bucket_ < buckets_.size() && bucket_ * bucket_width <= limit_; ++bucket_) {
    while (buckets_[bucket_] != 0) {
      const auto [slot, next] = waiting_[buckets_[bucket_]];
      const bool is_stale = states_[slot].bucket != bucket_;
      if (!is_stale && !meter.expand()) return Outcome::stopped;
      buckets_[bucket_] = next;
      if (is_stale) continue;
      states_[slot].bucket = not_waiting;
      if (is_losing()) return Outcome::gave_up;

      unsigned edges = 0;
      sweeps_ += static_cast<std::uint64_t>(kernel_.relax(tiles_[slot], beyond, edges));
      if (states_[slot].has_goal) tighten_limit(states_[slot].place);
      if (!offer_around(open, states_[slot].place, beyond, edges, meter)) return Outcome::gave_up;
    }
  }
  return meter.stopped() ? Outcome::stopped : Outcome::finished;
}

bool TileSweep::set(const BitGrid& open, Cell cell, double distance, int /*direction*/, Meter& meter) {
  const std::uint32_t slot = distance < Tile::far ? touch(open, place_of(cell), meter) : 0;
  if (slot != 0) distance_of(slot, cell) = static_cast<std::uint16_t>(distance);
  return slot != 0;
}

void TileSweep::reset(const Layout& layout) {
  kernel_ = tile_kernel();
  if (layout != layout_ || slots_.empty()) {
    const int across = layout.cols / Tile::side + 2;
    const auto places = static_cast<std::size_t>(layout.rows / Tile::side + 3) * across;
    tiles_ = platform::ZeroArray<Tile>(places);
    slots_ = platform::ZeroArray<std::uint32_t>(places);
    layout_ = layout;
    across_ = across;
  } else {
    for (const TileState& state : states_) slots_[state.place] = 0;
  }
  states_.resize(1);
  waiting_.resize(1);
  buckets_.clear();
  goals_.clear();
  open_cells_ = sweeps_ = 0;
  bucket_ = 0;
}

// The tile's slot, or 0 if it lies outside the map or the meter has no room for it.
std::uint32_t TileSweep::touch(const BitGrid& open, std::uint32_t place, Meter& meter) {
  if (slots_[place] != 0) return slots_[place];
  const Cell corner = corner_of(place);
  if (!layout_.contains(corner) || !meter.charge(sizeof(Tile))) return 0;
  const auto slot = static_cast<std::uint32_t>(states_.size());
  states_.push_back({.place = place});
  Tile& tile = tiles_[slot];
  const CellIndex first = open.index(corner);
  constexpr std::uint64_t row_mask = support::low_bits(Tile::side);
  for (int row = 0; row < Tile::side; row += 4) {
    std::uint64_t four_rows = 0;
    for (int i = 0; i < 4; ++i)
      four_rows |= (open.from(first + (row + i) * open.stride) & row_mask) << (i * Tile::side);
    std::memcpy(&tile.open[row], &four_rows, sizeof four_rows);
    open_cells_ += static_cast<std::uint64_t>(support::count_bits(four_rows));
  }
  kernel_.clear(tile);
  slots_[place] = slot;
  return slot;
}

void TileSweep::schedule(std::uint32_t slot, std::uint32_t distance) {
  const std::uint32_t bucket = distance / bucket_width;
  assert(bucket < not_waiting);
  if (bucket >= states_[slot].bucket) return;
  if (bucket >= buckets_.size()) buckets_.resize(2 * bucket + 1);
  states_[slot].bucket = static_cast<std::uint16_t>(bucket);
  waiting_.push_back({slot, buckets_[bucket]});
  buckets_[bucket] = static_cast<std::uint32_t>(waiting_.size() - 1);
}

// False if distances are about to overflow.
bool TileSweep::offer_around(const BitGrid& open, std::uint32_t place, const std::array<Tile::Line, 4>& beyond,
                             unsigned edges, Meter& meter) {
  const auto across = static_cast<std::uint32_t>(across_);
  const std::array<std::uint32_t, 4> neighbours{place + 1, place + across, place - 1, place - across};
  for (; edges != 0; edges &= edges - 1) {
    const int edge = std::countr_zero(edges);
    const std::uint32_t slot = touch(open, neighbours[edge], meter);
    if (slot == 0) continue;
    ++meter.stats.generated;
    const std::uint16_t least = kernel_.offer(beyond[edge], tiles_[slot].edges[opposite(edge)]);
    if (least == 0) return false;
    if (least <= limit_) schedule(slot, least);
  }
  return true;
}

// Nothing farther than a goal that has been reached is wanted.
void TileSweep::tighten_limit(std::uint32_t place) {
  for (const auto& goal : std::ranges::equal_range(goals_, place, {}, &std::pair<std::uint32_t, Cell>::first))
    limit_ = at(goal.second).value_or(limit_);
}

// Whether a queue would have been quicker by now. Work is counted in the queue's expansions.
bool TileSweep::is_losing() const {
  constexpr std::uint64_t work_of_a_sweep = 12;
  constexpr std::uint64_t cells_cleared_per_expansion = 64;  // The queue first clears an array for the whole map.
  constexpr std::uint64_t grace = 256;                       // One awkward tile at the start proves nothing.
  const std::uint64_t work_of_the_queue = open_cells_ + layout_.cells() / cells_cleared_per_expansion;
  return sweeps_ * work_of_a_sweep > work_of_the_queue + grace;
}

}  // namespace fewest::grid
