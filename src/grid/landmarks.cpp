// Each landmark is the cell farthest from those before it. Routes never leave a region, so every
// region has its own 16, and one search serves a landmark of each.
#include "grid/landmarks.hpp"

#include <cmath>
#include <limits>
#include <map>

#include "grid/cost_search.hpp"

namespace fewest::grid {
namespace {

constexpr double most_units = std::numeric_limits<std::int16_t>::max();

// For each region, the cell for which `score` is greatest.
std::vector<Cell> best_of_each_region(const Regions& regions, auto score) {
  std::map<std::uint32_t, std::pair<double, Cell>> best;
  regions.for_each_run([&](Cell cell, int last_col, std::uint32_t label) {
    auto& [most, where] = best.try_emplace(label, -1, cell).first->second;
    for (; cell.col <= last_col; ++cell.col) {
      const double value = score(cell);
      if (value <= most) continue;
      most = value;
      where = cell;
    }
  });
  std::vector<Cell> cells;
  cells.reserve(best.size());
  for (const auto& entry : best) cells.push_back(entry.second.second);
  return cells;
}

}  // namespace

std::unique_ptr<Landmarks> Landmarks::build(const Ground& ground, const Lengths& lengths,
                                            fewest::detail::Meter& meter) {
  const BitGrid& open = ground.open;
  meter.hold(Regions::bytes_for(open) + open.size() * (sizeof(Distances) + 11));
  auto made = std::make_unique<Landmarks>(ground);
  made->distances_ = platform::ZeroArray<Distances>(open.size(), platform::Paging::huge);
  std::vector<std::int16_t> nearest(open.size(), std::numeric_limits<std::int16_t>::max());

  // These searches are set-up: they obey the caller's clock, but are not its nodes.
  CostSearch search;
  const auto spread_from = [&](const std::vector<Cell>& starts) {
    const Options options{.max_time = meter.options().max_time - meter.elapsed(), .cancel = meter.options().cancel};
    fewest::detail::Meter inner(options);
    search.spread(ground, starts, std::numeric_limits<double>::infinity(), inner);
    return meter.alive() && !inner.stopped();
  };

  // No two cells of a region are farther apart than twice the radius round any one.
  double radius = 1;
  if (!spread_from(best_of_each_region(made->regions_, [](Cell) { return 0; }))) return nullptr;
  std::vector<Cell> landmarks = best_of_each_region(made->regions_, [&](Cell cell) {
    const double distance = search.at(cell).value_or(0);
    radius = std::max(radius, distance);
    return distance;
  });
  const bool exact = ground.diagonals == Diagonals::none && 2 * radius < most_units;
  const double per_step = exact ? 1 : most_units / (2 * radius + 1);
  made->rounding_ = exact ? 0 : 1;
  made->unit_ =
      exact ? lengths.straight : static_cast<Length>(static_cast<double>(lengths.straight) / per_step * (1 - 1e-6));

  for (std::size_t i = 0; i < count; ++i) {
    meter.progress.fraction = static_cast<double>(i) / count;
    if (!spread_from(landmarks)) return nullptr;
    landmarks = best_of_each_region(made->regions_, [&](Cell cell) {
      const Index at = open.index(cell);
      const auto distance = made->distances_[at][i] = static_cast<std::int16_t>(search.at(cell).value_or(0) * per_step);
      return nearest[at] = std::min(nearest[at], distance);
    });
  }
  return made;
}

}  // namespace fewest::grid
