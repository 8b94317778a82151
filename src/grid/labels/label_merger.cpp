#include "grid/labels/label_merger.hpp"

namespace fewest::grid {

Work LabelMerger::merge(const HubLabels& labels, Cell cell, std::span<const HubLabels::Extent> extent_of_hub,
                        LooseLabel& into) {
  const SubgoalGraph& graph = *labels.subgoals;
  const Lengths lengths = graph.lengths();
  distances_.clear(graph.cells().size());
  sources_.resize(graph.cells().size());
  graph.find_neighbours(cell, neighbours_);
  Work work = SubgoalGraph::work_of_finding(neighbours_.size());

  for (std::uint32_t neighbour = 0; neighbour < neighbours_.size(); ++neighbour) {
    const Length edge = lengths.between(cell, neighbours_[neighbour]);
    const HubLabels::Extent extent = labels.extent_of(neighbours_[neighbour]);
    for (std::uint32_t at = extent.first; at < extent.first + extent.count; ++at) {
      const HubEntry entry = labels.entries[at];
      if (distances_.offer(entry.hub(), edge + lengths.of(entry.steps()))) sources_[entry.hub()] = {at, neighbour};
    }
    work += Work{2} * extent.count;
  }

  for (const std::uint32_t hub : distances_.reached()) {
    const auto covers = [&](HubEntry other) {
      ++work;
      return distances_.is_covered_by(hub, other.hub(), lengths.of(other.steps()));
    };
    if (!extent_of_hub.empty() && std::ranges::any_of(labels.label_at(extent_of_hub[hub]).entries, covers)) continue;
    const Source source = sources_[hub];
    into.entries.emplace_back(hub,
                              labels.entries[source.entry].steps() + OctileSteps(cell, neighbours_[source.neighbour]));
    into.first_nodes.push_back(labels.first_nodes[source.entry]);
  }
  return work;
}

}  // namespace fewest::grid
