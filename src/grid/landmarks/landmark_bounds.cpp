#include "grid/landmarks/landmark_bounds.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace fewest::grid {
namespace {

constexpr std::size_t most_bounds = 10;  // More save fewer tiles than reading them costs.

// A bound is the difference of two distances, each with its rounding. It is lowered by this share of
// them, and is not used where they are so much larger than it that more could hide in them.
constexpr double share_for_rounding = 4 * sweep_tolerance;
constexpr double most_distance_per_bound = 4096;

}  // namespace

// From a landmark, no goal is nearer than its own distance less the cell's; to one, the other way about.
void LandmarkBounds::consider(const Border* table, double sign, const Tiling& tiling, const Surroundings& start) {
  double offset = infinity;
  for (const Surroundings& goal : goals_)
    offset = std::min(offset, kernel_.least_sum(tiling, goal.tile(), goal.borders(), table, -sign));
  if (!std::isfinite(offset)) return;  // This table does not reach the goals.
  const double at_start = offset + kernel_.least_sum(tiling, start.tile(), start.borders(), table, sign);
  if (at_start * most_distance_per_bound > std::abs(offset))
    candidates_.push_back({{table, sign, offset - std::abs(offset) * share_for_rounding}, at_start});
}

std::span<const LandmarkBound> LandmarkBounds::choose(const Landmarks& landmarks, const GridView& view, Cell start,
                                                      std::span<const Cell> goals) {
  kernel_ = bound_kernel();
  const CostKernel costs = cost_kernel();
  const Tiling tiling(view.open);
  const std::uint64_t ready = landmarks.ready();
  const auto prefetch_round = [&](Cell cell) {
    support::for_each_bit(
        ready, [&](int number) { prefetch_borders(landmarks.table(number), tiling, Tiling::tile_of(cell)); });
  };
  prefetch_round(goals[0]);
  goals_.clear();
  for (const Cell goal : goals) goals_.emplace_back(costs, view.reversed(), goal);
  prefetch_round(start);
  const Surroundings from(costs, view, start);

  candidates_.clear();
  support::for_each_bit(ready, [&](int number) {
    const double sign = LandmarkTables::is_backwards(number) ? 1 : -1;
    consider(landmarks.table(number), sign, tiling, from);
    if (view.is_symmetric()) consider(landmarks.table(number), -sign, tiling, from);
  });
  std::ranges::sort(candidates_, std::greater{}, &Candidate::at_start);
  chosen_.clear();
  for (const Candidate& candidate : std::span(candidates_).first(std::min(most_bounds, candidates_.size())))
    chosen_.push_back(candidate.bound);
  return chosen_;
}

}  // namespace fewest::grid
