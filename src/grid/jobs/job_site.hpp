// Where a Router's jobs begin.
#pragma once

#include <span>

#include <fewest/grid/job.hpp>

#include "grid/fields/fill_field.hpp"
#include "grid/jobs/finder_lender.hpp"

namespace fewest::grid::detail {

class JobSite : public FinderLender<RouteFinder> {
 public:
  using FinderLender::FinderLender;

  // Each throws Error for a bad request.
  RouteJob begin_route(std::span<const Cell> starts, std::span<const Cell> goals, bool or_nearest, GivenIndex index);
  FieldJob begin_field(const FieldRequest& request, Field spare);
};

}  // namespace fewest::grid::detail
