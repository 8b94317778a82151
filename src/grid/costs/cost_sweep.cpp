#include "grid/costs/cost_sweep.hpp"

#include <algorithm>
#include <cmath>

namespace fewest::grid {

void CostSweep::begin(const GridView& view, std::span<const Cell> starts, bool will_fill_the_map, Meter& meter) {
  kernel_ = cost_kernel();
  tiles_.reset(view.open, kernel_, will_fill_the_map);
  queue_.reset(tiles_.tiling().places());
  suspects_.clear();
  is_committed_ = false;
  for (const Cell start : starts) add_start(start, meter);
  passes_ = 0;
  open_cells_ = std::uint64_t{Tiling::side} * Tiling::side * tiles_.touched();
}

void CostSweep::add_start(Cell cell, Meter& meter) {
  if (tiles_.set_start(cell, meter)) queue_.push({tiles_.tiling().place(Tiling::tile_of(cell)), north, {}});
}

void CostSweep::take_in(const GridView& view, const Changes& changes, Meter& meter) {
  commit();  // A search cell by cell would lose more by the next edit.
  for (const Cell start : changes.lost_starts) forget(view, start, 0);
  for (const Cell start : changes.new_starts) add_start(start, meter);

  // In the tiles that it has touched, a step may have become cheaper or a distance may have been spoiled.
  for (const CellRect& area : changes.areas) {
    bool is_touched = false;
    for_each_cell_in(Tiling::tiles_with(area), [&](Cell tile) {
      const Place place = tiles_.tiling().place(tile);
      if (!tiles_.is_touched(place)) return;
      is_touched = true;
      queue_.push({place, north, {}});
    });
    if (is_touched) suspects_.add_round({&area, 1}, view.open);
  }
}

void CostSweep::forget(const GridView& view, Cell cell, double distance) {
  tiles_.forget(view, cell, distance, suspects_);
  Tiling::for_each_tile_with(cell, [&](Cell tile) {
    const Place place = tiles_.tiling().place(tile);
    if (tiles_.is_touched(place)) queue_.push({place, north, {.key = distance, .bound = 0}});
  });
}

Outcome CostSweep::resume(const GridView& view, Work& allowance, Meter& meter) {
  // Under a deadline, a huge page is cleared now and not at the last moment.
  if (std::byte* const block = std::isfinite(meter.options().max_time) ? tiles_.block_to_begin() : nullptr) *block = {};

  constexpr int suspects_per_node = 32;  // They take about as long as a tile's turn.
  while (!suspects_.is_empty()) {
    if (allowance == 0) return Outcome::gave_up;
    if (!meter.expand()) return Outcome::stopped;
    spend(allowance, work_of_a_tile);
    for (int checked = 0; checked < suspects_per_node && !suspects_.is_empty(); ++checked) {
      const Cell cell = suspects_.take();
      const double distance = tiles_.least_distance(cell);
      if (distance < infinity && !tiles_.is_supported(view, cell, distance)) forget(view, cell, distance);
    }
  }
  return meter.stopped() ? Outcome::stopped : Outcome::finished;
}

void CostSweep::count_work(const Task& task, Meter& meter) {
  constexpr std::uint64_t passes_per_turn = 3;  // What laying a tile out and queueing it cost.
  passes_ += static_cast<std::uint64_t>(task.relaxed.passes) + passes_per_turn;
  if (task.turn.is_fresh) open_cells_ += static_cast<std::uint64_t>(task.relaxed.open_cells);
  meter.stats.generated += static_cast<std::uint64_t>(support::count_bits(task.relaxed.sides));
}

// Whether a search cell by cell would be quicker, though it must begin again. Work is counted in its expansions.
bool CostSweep::is_losing() const {
  constexpr std::uint64_t work_of_a_pass = 8;
  constexpr std::uint64_t grace = 2048;  // A few awkward tiles at the start prove nothing.
  const std::size_t tiles = tiles_.tiling().places();
  const std::size_t tiles_to_come = std::max(tiles - tiles_.touched(), tiles / 2);  // Touched ones may have more turns.
  return !is_committed_ && passes_ * work_of_a_pass * tiles_to_come > (open_cells_ + grace) * tiles;
}

double CostSweep::greatest_exact(const GridView& view) {
  constexpr double tolerances_in_a_step = 32;
  return view.least_weight / (tolerances_in_a_step * sweep_tolerance);
}

}  // namespace fewest::grid
