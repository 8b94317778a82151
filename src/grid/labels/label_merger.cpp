#include "grid/labels/label_merger.hpp"

#include <algorithm>
#include <utility>

namespace fewest::grid {

// Returns the hubs with an offer. The loop is branch-free, because which offer is best cannot be predicted.
std::span<const std::uint32_t> LabelMerger::gather_offers(const HubLabels& labels, Cell cell, Work& work) {
  constexpr Work work_of_an_offer = 3;
  const Lengths lengths = labels.subgoals->lengths();
  Offer* const offers = offers_.data();
  std::uint32_t* const reached = reached_.data();
  std::size_t count = 0;
  for (const Cell neighbour : neighbours_) platform::prefetch(&labels.entries[labels.extent_of(neighbour).first]);
  for (std::uint32_t neighbour = 0; neighbour < neighbours_.size(); ++neighbour) {
    const Length edge = lengths.between(cell, neighbours_[neighbour]);
    const HubLabels::Extent extent = labels.extent_of(neighbours_[neighbour]);
    for (std::uint32_t at = extent.first; at < extent.first + extent.count; ++at) {
      const HubEntry entry = labels.entries[at];
      const Length length = edge + lengths.of(entry.steps());
      Offer& offer = offers[entry.hub()];
      reached[count] = entry.hub();
      count += offer.length == unreached ? 1 : 0;
      offer.source = support::select(length < offer.length ? 1 : 0, (std::uint64_t{neighbour} << 32) | at, offer.source);
      offer.length = std::min(offer.length, length);
    }
    work += work_of_an_offer * extent.count;
  }
  return {reached, count};
}

// A hub is needless if a route to it through one of its own hubs, which are all more important, is as short.
// Its label is in order of distance, and so begins with itself.
bool LabelMerger::is_covered(std::uint32_t hub, std::span<const HubEntry> its_label, Lengths lengths) {
  const Length direct = offers_[hub].length;
  const auto covers = [&](HubEntry other) { return offers_[other.hub()].length + lengths.of(other.steps()) <= direct; };
  const std::uint32_t last = last_cover_[hub];
  if (last != 0 && last < its_label.size() && covers(its_label[last])) return true;
  for (std::uint32_t at = 1; at < its_label.size() && lengths.of(its_label[at].steps()) < direct; ++at) {
    if (!covers(its_label[at])) continue;
    last_cover_[hub] = at;
    return true;
  }
  return false;
}

Work LabelMerger::merge(const HubLabels& labels, Cell cell, std::span<const HubLabels::Extent> extent_of_hub,
                        LooseLabel& into) {
  constexpr Work work_of_a_hub = 30;
  const SubgoalGraph& graph = *labels.subgoals;
  for (const std::uint32_t hub : std::exchange(hubs_, {})) offers_[hub].length = unreached;
  offers_.resize(graph.cells().size());
  last_cover_.resize(graph.cells().size());
  reached_.resize(graph.cells().size() + 1);
  graph.find_first_turns(cell, neighbours_);
  Work work = SubgoalGraph::work_of_finding(neighbours_.size());

  hubs_ = gather_offers(labels, cell, work);
  const bool prunes = !extent_of_hub.empty() && neighbours_.size() > 1;
  for (const std::uint32_t hub : hubs_) {
    if (prunes && is_covered(hub, labels.label_at(extent_of_hub[hub]).entries, graph.lengths())) continue;
    const auto entry = static_cast<std::uint32_t>(offers_[hub].source);
    const Cell neighbour = neighbours_[offers_[hub].source >> 32];
    into.entries.emplace_back(hub, labels.entries[entry].steps() + OctileSteps(cell, neighbour));
    into.first_nodes.push_back(labels.first_nodes[entry]);
  }
  return work + work_of_a_hub * hubs_.size();
}

}  // namespace fewest::grid
