// What the jobs of one router share. They keep it alive, so they may outlive the router.
#pragma once

#include <atomic>
#include <memory>
#include <span>

#include <fewest/grid/job.hpp>

#include "grid/fields/fill_field.hpp"

namespace fewest::grid::detail {

// A search is quicker with memory and jumps that are left from earlier ones. So one finder is kept, and lent to one
// job at a time. Any other job that is open then gets a new finder, which holds only what that job touches.
class JobSite : public std::enable_shared_from_this<JobSite> {
 public:
  JobSite(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds = {})
      : map_(std::move(map)), rules_(rules), thresholds_(thresholds), kept_(map_, rules_, thresholds_) {}

  // Each throws Error for a bad request.
  RouteJob begin_route(std::span<const Cell> starts, std::span<const Cell> goals, bool or_nearest, GivenIndex index);
  FieldJob begin_field(const FieldRequest& request, Field spare);

  // Safe from several threads.
  std::shared_ptr<RouteFinder> lend();
  [[nodiscard]] std::unique_ptr<RouteFinder> new_finder() const;

 private:
  std::shared_ptr<MapHandle> map_;
  Rules rules_;
  Thresholds thresholds_;
  RouteFinder kept_;
  std::atomic<bool> is_lent_ = false;
};

}  // namespace fewest::grid::detail
