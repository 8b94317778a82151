// Measures the facts that the policies decide from. Each gives nothing if the meter stopped.
#pragma once

#include <optional>

#include "grid/grid_view.hpp"
#include "grid/hierarchy/subgoal_graph.hpp"
#include "grid/index/index_policy.hpp"

namespace fewest::grid {

std::optional<Clutter> measure_clutter(const GridView& view, Meter& meter);
std::optional<MapFacts> measure_map(const SubgoalGraph& graph, Meter& meter);

}  // namespace fewest::grid
