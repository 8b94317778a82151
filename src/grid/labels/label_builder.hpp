// Builds hub labels from a contraction hierarchy, whose order says which subgoals are the important ones.
//
// A subgoal's hubs are those that are the most important on every shortest route to them. Such a route
// only goes up the hierarchy, so from the top down each label is merged from those of the upward arcs.
#pragma once

#include <memory>

#include "grid/hierarchy/hierarchy.hpp"
#include "grid/labels/hub_labels.hpp"
#include "grid/stepwise.hpp"

namespace fewest::grid {

// Leaves `made` null if the subgoals' labels do not fit in the room. `threads` is read at each step.
Stepwise build_labels(const Hierarchy& hierarchy, const SubgoalEdges& edges, Room& room, const unsigned& threads,
                      std::shared_ptr<const HubLabels>& made);

}  // namespace fewest::grid
