// Answers a query from hubs of either kind, a pair of ends at a time.
#pragma once

#include <optional>
#include <span>

#include "grid/hierarchy/hierarchy_search.hpp"
#include "grid/index/live_hubs.hpp"
#include "grid/labels/label_search.hpp"

namespace fewest::grid {

class HubSearch {
 public:
  // Empty if there is no route, or if the meter stopped. Nothing if edits leave the answer in doubt.
  std::optional<Waypoints> route(const LiveHubs& live, const BitGrid& open, std::span<const Cell> starts,
                                 std::span<const Cell> goals, Meter& meter);

  LabelSearch& labels() { return labels_; }

 private:
  Waypoints shortest(const Hubs& hubs, std::span<const Cell> starts, std::span<const Cell> goals, Meter& meter);
  Waypoints between(const Hubs& hubs, Cell start, Cell goal, Stats& stats);
  std::optional<OctileSteps> steps_between(const Hubs& hubs, Cell start, Cell goal, Stats& stats);

  LabelSearch labels_;
  HierarchySearch hierarchy_;
};

}  // namespace fewest::grid
