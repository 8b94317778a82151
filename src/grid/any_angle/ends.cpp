#include "grid/any_angle/ends.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include <fewest/search/error.hpp>

#include "grid/lower_envelope.hpp"
#include "grid/regions/nearest.hpp"

namespace fewest::grid {
namespace {

Cell cell_under(Spot spot) { return {cell_entered(spot.y, 1), cell_entered(spot.x, 1)}; }

// Each goal in turn looks at the rows on both sides of it, until those alone are too far.
std::vector<Cell> nearest_to_any_spots(const Regions& regions, std::span<const Cell> starts,
                                       std::span<const Spot> goals, Meter& meter) {
  const std::vector<std::uint32_t> reachable = regions.sorted_labels_of(starts);
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::vector<Cell> nearest;
  const auto offer = [&](Cell cell, Spot goal) {
    const std::int64_t squared = squared_distance(centre_of(cell), goal);
    if (squared > least) return;
    if (squared < std::exchange(least, squared)) nearest.clear();
    nearest.push_back(cell);
  };

  std::vector<Regions::Run> runs;
  support::Pacer pacer(meter);
  for (const Spot goal : goals) {
    const auto look_at = [&](int row) {
      if (row < 0 || row >= regions.layout().rows || square_of(centre_of({row, 0}).y - goal.y) > least) return false;
      regions.runs_of(row, runs);
      for (const Regions::Run& run : runs) {
        if (!std::ranges::binary_search(reachable, regions.label_of(run))) continue;
        for (const int side : {-1, 1}) offer({row, std::clamp(cell_entered(goal.x, side), run.first, run.last)}, goal);
      }
      return true;
    };
    for (int below = cell_under(goal).row, above = below - 1;; ++below, --above) {
      if (!pacer.proceed(static_cast<std::size_t>(regions.layout().stride))) return {};
      const bool has_looked_below = look_at(below);
      if (!look_at(above) && !has_looked_below) break;
    }
  }
  return nearest;
}

}  // namespace

Spot spot_at(const Layout& map, Position position, const char* role) {
  // Half a spot is added, so that truncating rounds.
  const auto in_spots = [](double cells) { return cells * spots_per_cell + (spots_per_cell + 1) * 0.5; };
  const auto is_within = [](double spots, int cells) { return spots >= 0 && spots < cells * spots_per_cell + 1; };
  const double y = in_spots(position.row);
  const double x = in_spots(position.col);
  if (map.cells() > 0 && is_within(y, map.rows) && is_within(x, map.cols))
    return {static_cast<std::int32_t>(y), static_cast<std::int32_t>(x)};
  throw Error(ErrorCode::outside_map,
              fmt::format("{} ({}, {}) is outside the {}x{} map, which reaches from (-0.5, -0.5) to ({}, {})", role,
                          position.row, position.col, map.rows, map.cols, map.rows - 0.5, map.cols - 0.5));
}

void find_spots(const Layout& map, std::span<const Position> ends, const char* role, std::vector<Spot>& spots) {
  if (ends.empty())
    throw Error(ErrorCode::missing_ends, fmt::format("{} is missing: the list of positions is empty", role));
  spots.clear();
  for (const Position end : ends) spots.push_back(spot_at(map, end, role));
}

std::vector<Cell> open_cells_touching(const BitGrid& open, std::span<const Spot> ends) {
  std::vector<Cell> cells;
  for (const Spot end : ends) {
    for_each_cell_in(cells_touching(end), [&](Cell cell) {
      if (open.at(cell)) cells.push_back(cell);
    });
  }
  return cells;
}

bool may_join(const Regions& regions, const BitGrid& open, std::span<const Spot> starts, std::span<const Spot> goals) {
  return regions.may_join(open_cells_touching(open, starts), open_cells_touching(open, goals));
}

// Goals that are all centres may be the thousands of pixels of a mark, and have a method that reads each row once.
std::vector<Spot> nearest_reachable_centres(const Regions& regions, const BitGrid& open, std::span<const Spot> starts,
                                            std::span<const Spot> goals, Meter& meter) {
  const std::vector<Cell> start_cells = open_cells_touching(open, starts);
  std::vector<Cell> cells(goals.size());
  std::ranges::transform(goals, cells.begin(), cell_under);
  const bool are_centres = std::ranges::equal(goals, cells, {}, {}, centre_of);
  cells = are_centres ? nearest_reachable(regions, start_cells, cells, meter)
                      : nearest_to_any_spots(regions, start_cells, goals, meter);
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  std::vector<Spot> centres(cells.size());
  std::ranges::transform(cells, centres.begin(), centre_of);
  return centres;
}

}  // namespace fewest::grid
