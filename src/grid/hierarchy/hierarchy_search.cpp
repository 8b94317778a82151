#include "grid/hierarchy/hierarchy_search.hpp"

#include <algorithm>
#include <cassert>

namespace fewest::grid {

Waypoints HierarchySearch::route(const Hierarchy& index, Cell start, Cell goal, Stats& stats) {
  if (index.subgoals->are_in_sight(start, goal)) return canonical_route(index.subgoals->diagonals(), start, goal);
  reset(index);
  Meeting meeting;
  search_upwards(index, goal, backward_, forward_, meeting, stats);
  search_upwards(index, start, forward_, backward_, meeting, stats);
  if (meeting.length == unreached) return {};
  return unpack(index, start, meeting.node, goal);
}

void HierarchySearch::reset(const Hierarchy& index) {
  const std::size_t nodes = index.cell_of.size();
  for (UpwardSearch* side : {&forward_, &backward_}) {
    for (const std::uint32_t node : side->reached) side->labels[node].distance = unreached;
    side->reached.clear();
    side->labels.resize(nodes);
  }
  pending_.resize(nodes / 64 + 1);
  pending_words_.resize(nodes / 64 / 64 + 1);
}

void HierarchySearch::search_upwards(const Hierarchy& index, Cell end, UpwardSearch& side, const UpwardSearch& other,
                                     Meeting& meeting, Stats& stats) {
  Label* const labels = side.labels.data();
  std::uint64_t* const pending = pending_.data();
  std::uint64_t* const pending_words = pending_words_.data();
  const auto mark_pending = [&](std::uint32_t node) {
    support::set_bit(pending, node);
    support::set_bit(pending_words, node / 64);
  };
  if (index.subgoals->contains(end)) {
    neighbours_.assign({end});
  } else {
    index.subgoals->find_first_turns(end, neighbours_);
  }
  for (const Cell subgoal : neighbours_) {
    const std::uint32_t node = index.node_of[index.subgoals->number_of(subgoal)];
    labels[node] = {index.subgoals->lengths().between(end, subgoal), node, Arc::no_shortcut};
    mark_pending(node);
  }

  // Settling a node marks only higher ones, so the lowest bit of each word stays the one in hand.
  for (std::size_t group = 0; group < pending_words_.size(); ++group) {
    for (; pending_words[group] != 0; pending_words[group] &= pending_words[group] - 1) {
      const std::size_t word = group * 64 + std::countr_zero(pending_words[group]);
      for (; pending[word] != 0; pending[word] &= pending[word] - 1) {
        const auto node = static_cast<std::uint32_t>(word * 64 + std::countr_zero(pending[word]));
        const Length distance = labels[node].distance;
        side.reached.push_back(node);
        if (const Length through = distance + other.labels[node].distance; through < meeting.length)
          meeting = {through, node};
        if (distance >= meeting.length) continue;
        stats.generated += index.arcs_of(node).size();
        for (const Arc& arc : index.arcs_of(node)) {
          assert(arc.to > node);
          if (distance + arc.length >= labels[arc.to].distance) continue;
          labels[arc.to] = {distance + arc.length, node, arc.shortcut};
          mark_pending(arc.to);
        }
      }
    }
  }
  stats.expanded += side.reached.size();
}

// The legs still to go are a stack, on which a shortcut is replaced by its halves.
Waypoints HierarchySearch::unpack(const Hierarchy& index, Cell start, std::uint32_t meeting, Cell goal) {
  legs_.clear();
  std::uint32_t at = meeting;
  for (; backward_.labels[at].predecessor != at; at = backward_.labels[at].predecessor)
    legs_.push_back({backward_.labels[at].predecessor, backward_.labels[at].shortcut});
  std::ranges::reverse(legs_);
  for (at = meeting; forward_.labels[at].predecessor != at; at = forward_.labels[at].predecessor)
    legs_.push_back({at, forward_.labels[at].shortcut});

  turns_.assign({start});
  turns_.push_back(index.cell_of[at]);
  while (!legs_.empty()) {
    Leg leg = legs_.back();
    legs_.pop_back();
    while (leg.shortcut != Arc::no_shortcut) {
      const Shortcut& shortcut = index.shortcuts[leg.shortcut];
      const bool as_stored = shortcut.from == at;
      legs_.push_back({leg.to, as_stored ? shortcut.second_half : shortcut.first_half});
      leg = {shortcut.middle, as_stored ? shortcut.first_half : shortcut.second_half};
    }
    at = leg.to;
    turns_.push_back(index.cell_of[at]);
  }
  turns_.push_back(goal);
  return walker_.follow_edges(*index.subgoals, turns_);
}

}  // namespace fewest::grid
