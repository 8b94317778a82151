// Builds hub labels: those of the subgoals by pruned searches, and then each other cell's by merging them.
#pragma once

#include <memory>

#include "grid/hierarchy/hierarchy.hpp"
#include "grid/labels/hub_labels.hpp"
#include "grid/room.hpp"
#include "grid/stepwise.hpp"

namespace fewest::grid {

struct LabelSource {
  std::shared_ptr<const SubgoalGraph> graph;
  const SubgoalEdges* edges;
  const Hierarchy* hierarchy;  // Its order says which subgoals are the important ones. If it is null, a sample does.
  double most_unlabelled;      // The share of the map that may go without labels, if memory runs out.
};

// Leaves `made` null if too few labels fit in the room, or if they grow out of proportion to the map.
// `threads` is read at each step, and all that it refers to must outlive it.
Stepwise build_labels(LabelSource source, Room& room, const unsigned& threads, std::shared_ptr<const HubLabels>& made);

}  // namespace fewest::grid
