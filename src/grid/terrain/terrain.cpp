#include "grid/terrain/terrain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fewest/search/error.hpp>

#include "grid/areas.hpp"
#include "grid/terrain/wall_distances.hpp"
#include "support/words.hpp"

namespace fewest::grid {
namespace {

// The limits on what a weight is multiplied by. Within them, a route's cost still cannot overflow or underflow.
constexpr double least_factor = 1e-9;
constexpr double greatest_factor = 1e9;

constexpr int greatest_inflation_radius = 60'000;
static_assert(greatest_inflation_radius <= greatest_reach);

// No open cell is nearer to a wall than 1.
bool inflates(const Inflation& inflation) { return inflation.radius > 1 && inflation.weight > 1; }

// A wall this far away makes no difference.
int reach_of(const Inflation& inflation) { return static_cast<int>(std::ceil(inflation.radius)); }

bool is_passable(CellIndex cell, const MapData& map, const Rules& rules) {
  return map.open[cell] && Terrain::weight_of_kind(map.kind(cell), rules) > 0;
}

}  // namespace

void Terrain::require_valid(const Rules& rules) {
  const auto [radius, weight] = rules.inflate;
  if (!(radius >= 0 && radius <= greatest_inflation_radius)) {
    throw Error(fmt::format("an inflation's radius must be from 0 to {} cells, not {}",
                            support::grouped(greatest_inflation_radius), radius));
  }
  if (!(weight >= 1 && weight <= greatest_factor))
    throw Error(fmt::format("an inflation's weight must be from 1 to {:g}, not {}", greatest_factor, weight));
  if (rules.kind_weights == KindWeights{}) return;
  for (int kind = 0; kind <= std::numeric_limits<GroundKind>::max(); ++kind) {
    const double factor = rules.kind_weights[static_cast<GroundKind>(kind)];
    if (factor <= 0 || factor == infinity || (factor >= least_factor && factor <= greatest_factor)) continue;
    throw Error(fmt::format("the weight of kind {} must be from {:g} to {:g}, or 0 to forbid it, not {}", kind,
                            least_factor, greatest_factor, factor));
  }
}

bool Terrain::is_needed_for(const Rules& rules) {
  return inflates(rules.inflate) || rules.kind_weights != KindWeights{};
}

bool Terrain::may_add_weights(const Rules& rules) {
  for (int kind = 0; kind <= std::numeric_limits<GroundKind>::max(); ++kind)
    if (const double weight = weight_of_kind(static_cast<GroundKind>(kind), rules); weight != 0 && weight != 1)
      return true;
  return inflates(rules.inflate);
}

double Terrain::weight_of_kind(GroundKind kind, const Rules& rules) {
  const double factor = rules.kind_weights[kind];
  return factor > 0 && factor < infinity ? factor : 0;
}

double Terrain::weight_at(CellIndex cell, const MapData& map, const Rules& rules) const {
  const double weight = map.weights[cell] * rules.kind_weights[map.kind(cell)];
  if (squared_wall_distances_.empty()) return weight;
  const double nearness = std::max(0.0, 1 - std::sqrt(squared_wall_distances_[cell]) / rules.inflate.radius);
  return weight * (1 + (rules.inflate.weight - 1) * nearness);
}

std::optional<Terrain> Terrain::build(const MapData& map, const Rules& rules, Meter& meter) {
  const std::uint64_t size = map.open.size();
  if (!meter.charge(size / 8)) return std::nullopt;
  Terrain terrain;
  BitGrid& open = terrain.open_ = map.open;
  const auto for_each_open_cell = [&](auto visit) {
    return for_each_word(open, meter, [&](const std::uint64_t* word) {
      const auto first = static_cast<CellIndex>(word - open.words().data()) * 64;
      support::for_each_bit(*word, [&](int bit) { visit(first + bit); });
    });
  };

  const auto block_if_forbidden = [&](CellIndex cell) {
    if (!is_passable(cell, map, rules)) open.set(cell, false);
  };
  if (rules.kind_weights != KindWeights{} && !for_each_open_cell(block_if_forbidden)) return std::nullopt;

  if (inflates(rules.inflate)) {
    if (!meter.charge(size * sizeof(std::uint32_t))) return std::nullopt;
    auto distances = squared_wall_distances(open, reach_of(rules.inflate), meter);
    if (!distances) return std::nullopt;
    terrain.squared_wall_distances_ = *std::move(distances);
  }

  std::vector<double> weights;  // It reaches only as far as the last that is other than 1.
  const bool is_weighed = for_each_open_cell([&](CellIndex cell) {
    const double weight = terrain.weight_at(cell, map, rules);
    if (weight == 1 || meter.stopped()) return;
    if (weights.empty()) {
      if (!meter.charge(size * sizeof(double))) return;
      weights.reserve(open.size());
    }
    if (std::cmp_greater_equal(cell, weights.size())) weights.resize(cell + open.stride, 1);
    weights[cell] = weight;
  });
  if (!is_weighed || meter.stopped()) return std::nullopt;
  if (weights.empty()) return terrain;
  weights.resize(open.size(), 1);
  terrain.weights_ = Weights(open, std::move(weights));
  return terrain;
}

// The distances within reach of the edit may change. New walls can only lower them. Where a wall has gone,
// they depend on all those within twice the reach. Returns the area in which weights may have changed.
CellRect Terrain::update_wall_distances(const MapData& map, const Rules& rules, CellRect area) {
  bool has_gained_a_wall = false;
  bool has_lost_a_wall = false;
  for_each_cell_in(area, [&](Cell cell) {
    if (open_.at(cell) != is_passable(open_.index(cell), map, rules))
      (open_.at(cell) ? has_gained_a_wall : has_lost_a_wall) = true;
  });
  if (!has_gained_a_wall && !has_lost_a_wall) return area;

  const int reach = reach_of(rules.inflate);
  const CellRect source = with_margin(area, has_lost_a_wall ? 2 * reach : reach, open_);
  BitGrid window(source.rows, source.cols);
  for_each_cell_in(source,
                   [&](Cell cell) { window.set(cell - source.corner, is_passable(open_.index(cell), map, rules)); });
  Meter meter;
  const std::vector<std::uint32_t> distances = squared_wall_distances(window, reach, meter).value();

  const CellRect affected = with_margin(area, reach, open_);
  for_each_cell_in(affected, [&](Cell cell) {
    const std::uint32_t in_window = distances[window.index(cell - source.corner)];
    std::uint32_t& known = squared_wall_distances_[open_.index(cell)];
    known = has_lost_a_wall ? in_window : std::min(known, in_window);
  });
  return affected;
}

std::size_t Terrain::update(const MapData& map, const Rules& rules, CellRect area, const Listener& listener) {
  const CellRect affected = squared_wall_distances_.empty() ? area : update_wall_distances(map, rules, area);
  for_each_cell_in(affected, [&](Cell cell) {
    const CellIndex index = open_.index(cell);
    const bool is_open = is_passable(index, map, rules);
    const double old = weights_[index];
    if (const double weight = is_open ? weight_at(index, map, rules) : old; weight != old) {
      weights_.set(open_, index, weight);
      listener.on_weight_changed(cell, weight < old);
    }
    if (is_open == open_[index]) return;
    open_.set(index, is_open);
    weights_.on_toggled(open_, index);
    listener.on_cell_toggled(cell);
  });
  return static_cast<std::size_t>(affected.rows) * affected.cols;
}

}  // namespace fewest::grid
