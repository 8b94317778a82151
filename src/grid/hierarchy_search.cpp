#include "grid/hierarchy_search.hpp"

namespace fewest::grid {

using fewest::detail::Meter;

Waypoints HierarchySearch::route(const Hierarchy& index, const Ground& ground, std::span<const Cell> starts,
                                 std::span<const Cell> goals, Meter& meter) {
  const auto length_of = [&](const Waypoints& route) {
    Length length = route.empty() ? unreached : 0;
    for (std::size_t i = 1; i < route.size(); ++i) length += index.lengths.between(route[i - 1], route[i]);
    return length;
  };
  Waypoints best;
  for (const Cell start : starts)
    for (const Cell goal : goals)
      if (Waypoints route = between(index, ground, start, goal, meter);
          best.empty() || length_of(route) < length_of(best))
        best = std::move(route);
  if (meter.stopped()) best.clear();
  return best;
}

Waypoints HierarchySearch::between(const Hierarchy& index, const Ground& ground, Cell start, Cell goal, Meter& meter) {
  if (!meter.expand()) return {};
  if (is_canonically_clear(ground.open, ground.diagonals, start, goal)) {
    Waypoints route{start};
    extend(route, elbow(ground.diagonals, start, goal));
    extend(route, goal);
    return route;
  }
  reset(index);
  Meeting meeting;
  climb(index, goal, backward_, forward_, meeting, meter.stats);
  climb(index, start, forward_, backward_, meeting, meter.stats);
  if (!meter.spend(0) || meeting.length == unreached) return {};
  return unpack(index, start, meeting.node, goal);
}

void HierarchySearch::reset(const Hierarchy& index) {
  const std::size_t nodes = index.cell_of.size();
  for (Climb* side : {&forward_, &backward_}) {
    for (const std::uint32_t node : side->reached) side->labels[node].distance = unreached;
    side->reached.clear();
    side->labels.resize(nodes);
  }
  due_.resize(nodes / 64 + 1);
  due_words_.resize(nodes / 4096 + 1);
}

void HierarchySearch::climb(const Hierarchy& index, Cell end, Climb& side, const Climb& other, Meeting& meeting,
                            Stats& stats) {
  Label* const labels = side.labels.data();
  std::uint64_t* const due = due_.data();
  std::uint64_t* const due_words = due_words_.data();
  const auto mark_due = [&](std::uint32_t node) {
    support::set_bit(due, node);
    support::set_bit(due_words, node / 64);
  };
  if (index.corners.contains(end)) {
    linked_.assign({end});
  } else {
    index.corners.find_links(end, linked_);
  }
  for (const Cell corner : linked_) {
    const std::uint32_t node = index.node_of[index.corners.number_of(corner)];
    labels[node] = {index.lengths.between(end, corner), node, Arc::link};
    mark_due(node);
  }

  for (std::size_t group = 0; group < due_words_.size(); ++group) {
    for (; due_words[group] != 0; due_words[group] &= due_words[group] - 1) {
      const std::size_t word = group * 64 + std::countr_zero(due_words[group]);
      for (; due[word] != 0; due[word] &= due[word] - 1) {
        const auto node = static_cast<std::uint32_t>(word * 64 + std::countr_zero(due[word]));
        const Length distance = labels[node].distance;
        side.reached.push_back(node);
        if (const Length through = distance + other.labels[node].distance; through < meeting.length)
          meeting = {through, node};
        if (distance >= meeting.length) continue;
        stats.generated += index.arcs_of(node).size();
        for (const Arc& arc : index.arcs_of(node)) {
          if (distance + arc.length >= labels[arc.to].distance) continue;
          labels[arc.to] = {distance + arc.length, node, arc.shortcut};
          mark_due(arc.to);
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

  Waypoints route;
  route.reserve(64);
  route.push_back(start);
  index.corners.follow_link(route, index.cell_of[at]);
  while (!legs_.empty()) {
    Leg leg = legs_.back();
    legs_.pop_back();
    while (leg.shortcut != Arc::link) {
      const Shortcut& shortcut = index.shortcuts[leg.shortcut];
      const bool as_stored = shortcut.from == at;
      legs_.push_back({leg.to, as_stored ? shortcut.second_half : shortcut.first_half});
      leg = {shortcut.middle, as_stored ? shortcut.first_half : shortcut.second_half};
    }
    at = leg.to;
    index.corners.follow_link(route, index.cell_of[at]);
  }
  index.corners.follow_link(route, goal);
  return route;
}

}  // namespace fewest::grid
