// Queries on hub labels. The start's label is spread out in a table by hub, and each goal's is read against it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/hierarchy/edge_walker.hpp"
#include "grid/labels/label_merger.hpp"

namespace fewest::grid {

// The cells must be open on the map that the labels were built for.
class LabelSearch {
 public:
  // The steps of a shortest route, if there is one.
  std::optional<OctileSteps> steps_between(const HubLabels& labels, Cell start, Cell goal, Stats& stats);

  // Empty if there is no route.
  Waypoints route(const HubLabels& labels, Cell start, Cell goal, Stats& stats);

  // A query's two steps wait for memory. A caller that knows the cells to come can have each begun early.
  static void prefetch_extent(const HubLabels& labels, Cell cell) { platform::prefetch(&labels.extent_of(cell)); }
  static void prefetch_label(const HubLabels& labels, Cell cell);

 private:
  // The positions of the best common hub in the two labels.
  struct Meeting {
    HubLabels::Label from, to;
    std::size_t in_from, in_to;
  };

  HubLabels::Label label_of(const HubLabels& labels, Cell cell, LooseLabel& spare);
  std::optional<Meeting> join(const HubLabels& labels, Cell start, Cell goal, Stats& stats);

  std::vector<Length> from_start_;  // By hub. Between queries all are unreached.
  LabelMerger merger_;
  LooseLabel start_label_, goal_label_;
  std::vector<Cell> turns_, turns_from_goal_;
  EdgeWalker walker_;
};

}  // namespace fewest::grid
