// Turns a path in the subgoal graph into a route's waypoints.
#pragma once

#include <span>
#include <vector>

#include "grid/hierarchy/subgoal_graph.hpp"

namespace fewest::grid {

class EdgeWalker {
 public:
  // The route through cells that each have an edge to the next, or are the same. It keeps its heading where it can.
  Waypoints follow_edges(const SubgoalGraph& graph, std::span<const Cell> cells);

 private:
  std::vector<Cell> scratch_;
};

}  // namespace fewest::grid
