#pragma once

#include <span>

#include <fewest/grid/field.hpp>

#include "grid/router/shared_cache.hpp"

namespace fewest::grid {

struct FieldRequest {
  std::span<const Cell> ends;
  bool are_goals = false;
  double max_distance = 0;
};

// Fills a field by the search that policy.hpp chooses. Throws Error for a bad request.
void fill_field(const Layout& map, SharedCache& cache, const FieldRequest& request, Field& field,
                const Options& options);

}  // namespace fewest::grid
