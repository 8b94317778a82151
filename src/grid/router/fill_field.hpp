#pragma once

#include <span>

#include <fewest/grid/field.hpp>

#include "grid/router/shared_cache.hpp"

namespace fewest::grid {

struct FieldRequest {
  std::span<const Cell> ends;
  bool are_goals = false;
  double max_distance = 0;
  bool wants_directions = true;  // Without them, Field::next() must not be called.
};

// Fills a field by the search that policy.hpp chooses, and returns its work. Throws Error for a bad request.
Work fill_field(const Layout& map, SharedCache& cache, const FieldRequest& request, Field& field,
                const Options& options);

}  // namespace fewest::grid
