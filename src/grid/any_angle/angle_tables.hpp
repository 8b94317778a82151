// Many any-angle lengths at once, on a finders's threads and under the budgets of one call.
#pragma once

#include <span>

#include "grid/any_angle/angle_finder.hpp"
#include "grid/router/finder_pool.hpp"

namespace fewest::grid {

using AngleFinders = FinderPool<AngleFinder>;

struct SpotQuery {
  Spot start, goal;
  bool nearest;

  [[nodiscard]] AngleRequest request() const { return {{&start, 1}, {&goal, 1}, nearest}; }
};

// Does the preparing that is due before a stage of many queries, of which the first is from this start.
void prepare_for_a_stage(AngleFinders& finders, Spot start, const Occasion& occasion, Meter& meter);

Costs find_angle_costs(AngleFinders& finders, std::span<const SpotQuery> queries, Forecast forecast,
                       const Options& options);

// Throws Error past the limit on pairs.
Costs find_angle_matrix(AngleFinders& finders, std::span<const Spot> starts, std::span<const Spot> goals,
                        const Options& options);

}  // namespace fewest::grid
