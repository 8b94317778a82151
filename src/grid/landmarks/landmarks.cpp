// Each landmark is the cell farthest from those before it. Routes never leave a region, so every
// region has its own 16, and one search serves a landmark of each.
#include "grid/landmarks/landmarks.hpp"

#include <cassert>
#include <limits>
#include <map>
#include <tuple>

#include "grid/astar/bucket_astar.hpp"
#include "support/nested_meter.hpp"

namespace fewest::grid {
namespace {

constexpr std::int16_t most_units = std::numeric_limits<std::int16_t>::max();

// For each region, the cell for which `score` is greatest. Only some, if the meter stopped.
std::vector<Cell> best_of_each_region(const Regions& regions, Meter& meter, auto score) {
  struct Best {
    double score;
    Cell cell;
  };
  std::map<std::uint32_t, Best> by_region;
  std::ignore = regions.for_each_run(meter, [&](Cell cell, int last_col, std::uint32_t label) {
    Best& best = by_region.try_emplace(label, Best{-1, cell}).first->second;
    for (; cell.col <= last_col; ++cell.col)
      if (const double value = score(cell); value > best.score) best = {value, cell};
  });
  std::vector<Cell> cells;
  cells.reserve(by_region.size());
  for (const auto& [label, best] : by_region) cells.push_back(best.cell);
  return cells;
}

}  // namespace

// Whole steps are kept exactly if they fit. Otherwise distances are rounded down, so that two may
// differ by one unit too many, and the unit is made a little short, to cover the error of doubles.
double Landmarks::set_scale(double diameter, Diagonals diagonals, const Lengths& lengths) {
  if (diagonals == Diagonals::none && diameter < most_units) {
    unit_ = lengths.straight;
    return 1;
  }
  constexpr double safety = 1 - 1e-6;
  const double units_per_step = most_units / (diameter + 1);
  unit_ = static_cast<Length>(static_cast<double>(lengths.straight) / units_per_step * safety);
  rounding_ = 1;
  return units_per_step;
}

std::unique_ptr<Landmarks> Landmarks::build(const GridView& view, const Lengths& lengths, Meter& meter) {
  assert(view.weights == nullptr);
  const BitGrid& open = view.open;
  if (!meter.charge(std::uint64_t{open.size()} * (sizeof(Distances) + sizeof(std::int16_t)))) return nullptr;
  auto regions = Regions::build(open, view.diagonals, meter);
  if (!regions) return nullptr;
  auto made = std::make_unique<Landmarks>(*std::move(regions));
  made->distances_ = platform::ZeroArray<Distances>(open.size(), platform::Paging::huge);
  std::vector<std::int16_t> to_nearest_landmark(open.size(), most_units);

  // Every search uses the same memory, so each is counted apart.
  BucketAStar search;
  const auto search_from = [&](const std::vector<Cell>& starts) {
    if (meter.stopped()) return false;
    support::NestedMeter nested(meter);
    search.flood(view, starts, std::numeric_limits<double>::infinity(), *nested);
    if (nested->stopped()) meter.stop(*nested->stopped());
    return meter.alive();
  };

  // The first landmarks are farthest from any cell. No two cells of a region are farther apart than twice that.
  if (!search_from(best_of_each_region(made->regions_, meter, [](Cell) { return 0; }))) return nullptr;
  double radius = 1;
  std::vector<Cell> landmarks = best_of_each_region(made->regions_, meter, [&](Cell cell) {
    const double distance = search.at(cell).value_or(0);
    radius = std::max(radius, distance);
    return distance;
  });
  const double units_per_step = made->set_scale(2 * radius, view.diagonals, lengths);

  for (std::size_t i = 0; i < count; ++i) {
    meter.progress.fraction = static_cast<double>(i) / count;
    if (!search_from(landmarks)) return nullptr;
    landmarks = best_of_each_region(made->regions_, meter, [&](Cell cell) {
      const CellIndex at = open.index(cell);
      const double units = search.at(cell).value_or(0) * units_per_step;
      assert(units <= most_units);
      made->distances_[at][i] = static_cast<std::int16_t>(units);
      to_nearest_landmark[at] = std::min(to_nearest_landmark[at], made->distances_[at][i]);
      return to_nearest_landmark[at];
    });
  }
  return meter.stopped() ? nullptr : std::move(made);
}

}  // namespace fewest::grid
