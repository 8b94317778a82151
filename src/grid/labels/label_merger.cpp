#include "grid/labels/label_merger.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace fewest::grid {
namespace {

constexpr Directions every_direction = 0xff;

// The steps that can follow an edge on a shortest route. An edge's steps can be taken in any order, so each
// of them must allow it: a turn of 45 degrees at most, or of 90 between two straight steps.
Directions onward_from(Diagonals diagonals, Cell edge) {
  static constexpr auto after = [] {
    std::array<Directions, every_direction + 1> allowed{};
    allowed.fill(every_direction);
    for (std::size_t taken = 0; taken < allowed.size(); ++taken) {
      for (std::size_t first = 0; first < steps.size(); ++first) {
        for (std::size_t next = 0; next < steps.size() && (taken >> first) % 2 == 1; ++next) {
          const int along = steps[first].row * steps[next].row + steps[first].col * steps[next].col;
          if (along < 0 || (along == 0 && first >= straight_steps))
            allowed[taken] &= static_cast<Directions>(~(1U << next));
        }
      }
    }
    return allowed;
  }();
  return cuts_corners(diagonals) ? every_direction : after[directions_of(diagonals, edge)];
}

}  // namespace

Directions directions_of(Diagonals diagonals, Cell offset) {
  static constexpr std::array<Directions, 9> by_heading{1 << north_west, 1 << north, 1 << north_east,
                                                        1 << west,       0,          1 << east,
                                                        1 << south_west, 1 << south, 1 << south_east};
  const auto bit_for = [&](Cell part) { return by_heading[3 * sign(part.row) + sign(part.col) + 4]; };
  const Cell turn = turning_point(diagonals, {0, 0}, offset);
  return bit_for(turn) | bit_for(offset - turn);
}

std::span<const std::uint32_t> LabelMerger::useful_entries(HubLabels::Extent extent, Directions onward,
                                                           const Pruning* pruning) {
  std::uint32_t* const useful = useful_.data();
  if (pruning == nullptr) {
    std::iota(useful, useful + extent.count, extent.first);
    return {useful, extent.count};
  }
  const Directions* const first_edges = pruning->first_edges.data();
  std::size_t count = 0;
  FEWEST_UNROLL(4)
  for (std::uint32_t at = extent.first; at != extent.first + extent.count; ++at) {
    useful[count] = at;
    count += (first_edges[at] | onward) == onward ? 1 : 0;
  }
  return {useful, count};
}

// Returns the hubs with an offer. The loop is branch-free, because which offer is best cannot be predicted.
std::span<const std::uint32_t> LabelMerger::gather_offers(const HubLabels& labels, Cell cell, const Pruning* pruning,
                                                          Work& work) {
  constexpr Work work_of_an_offer = 2;
  const Lengths lengths = labels.subgoals->lengths();
  Offer* const offers = offers_.data();
  std::uint32_t* const reached = reached_.data();
  std::size_t count = 0;
  for (std::uint32_t neighbour = 0; neighbour < neighbours_.size(); ++neighbour) {
    const Length edge = lengths.between(cell, neighbours_[neighbour]);
    const HubLabels::Extent extent = labels.extent_of(neighbours_[neighbour]);
    const Directions onward = onward_from(labels.subgoals->diagonals(), neighbours_[neighbour] - cell);
    for (const std::uint32_t at : useful_entries(extent, onward, pruning)) {
      const HubEntry entry = labels.entries[at];
      const Length length = edge + lengths.of(entry.steps());
      Offer& offer = offers[entry.hub()];
      reached[count] = entry.hub();
      count += offer.length == unreached ? 1 : 0;
      offer.source =
          support::select(length < offer.length ? 1 : 0, (std::uint64_t{neighbour} << 32) | at, offer.source);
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

Work LabelMerger::merge(const HubLabels& labels, Cell cell, const Pruning* pruning, LooseLabel& into) {
  constexpr Work work_of_a_hub = 30;
  const SubgoalGraph& graph = *labels.subgoals;
  for (const std::uint32_t hub : std::exchange(hubs_, {})) offers_[hub].length = unreached;
  offers_.resize(graph.cells().size());
  useful_.resize(graph.cells().size());
  last_cover_.resize(graph.cells().size());
  reached_.resize(graph.cells().size() + 1);
  graph.find_first_turns(cell, neighbours_);
  Work work = SubgoalGraph::work_of_finding(neighbours_.size());

  hubs_ = gather_offers(labels, cell, pruning, work);
  const bool prunes = pruning != nullptr && neighbours_.size() > 1;
  for (const std::uint32_t hub : hubs_) {
    if (prunes && is_covered(hub, labels.label_at(pruning->extent_of_hub[hub]).entries, graph.lengths())) continue;
    const auto entry = static_cast<std::uint32_t>(offers_[hub].source);
    const Cell neighbour = neighbours_[static_cast<std::uint32_t>(offers_[hub].source >> 32)];
    into.entries.emplace_back(hub, labels.entries[entry].steps() + OctileSteps(cell, neighbour));
    into.first_nodes.push_back(labels.first_nodes[entry]);
  }
  return work + work_of_a_hub * hubs_.size();
}

}  // namespace fewest::grid
