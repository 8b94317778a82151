#include "grid/labels/label_search.hpp"

#include <algorithm>
#include <ranges>

namespace fewest::grid {

void LabelSearch::prefetch_label(const HubLabels& labels, Cell cell) {
  constexpr std::size_t entries_per_cache_line = 64 / sizeof(HubEntry);
  const std::span<const HubEntry> entries = labels.label_at(labels.extent_of(cell)).entries;
  for (std::size_t at = 0; at < entries.size(); at += entries_per_cache_line) platform::prefetch(&entries[at]);
  if (!entries.empty()) platform::prefetch(&entries.back());
}

HubLabels::Label LabelSearch::label_of(const HubLabels& labels, Cell cell, LooseLabel& spare) {
  if (const HubLabels::Extent extent = labels.extent_of(cell); extent.first != 0) return labels.label_at(extent);
  spare.clear();
  merger_.merge(labels, cell, nullptr, spare);
  return spare.view();
}

// The loops are branch-free, because which hub is best cannot be predicted.
std::optional<LabelSearch::Meeting> LabelSearch::join(const HubLabels& labels, Cell start, Cell goal, Stats& stats) {
  Meeting meeting{label_of(labels, start, start_label_), label_of(labels, goal, goal_label_), 0, 0};
  const std::span<const HubEntry> from = meeting.from.entries;
  const std::span<const HubEntry> to = meeting.to.entries;
  stats.generated += from.size() + to.size();
  const Lengths lengths = labels.subgoals->lengths();
  from_start_.resize(labels.subgoals->cells().size(), unreached);
  Length* const from_start = from_start_.data();

  for (const HubEntry entry : from) from_start[entry.hub()] = lengths.of(entry.steps());
  Length least = unreached;
  for (std::size_t at = 0; at < to.size(); ++at) {
    const Length through = from_start[to[at].hub()] + lengths.of(to[at].steps());
    meeting.in_to = static_cast<std::size_t>(support::select(through < least ? 1 : 0, at, meeting.in_to));
    least = std::min(least, through);
  }
  const std::uint32_t hub = least < unreached ? to[meeting.in_to].hub() : 0;
  for (std::size_t at = 0; at < from.size(); ++at) {
    from_start[from[at].hub()] = unreached;
    meeting.in_from += from[at].hub() == hub ? at : 0;
  }
  return least < unreached ? std::optional(meeting) : std::nullopt;
}

std::optional<OctileSteps> LabelSearch::steps_between(const HubLabels& labels, Cell start, Cell goal, Stats& stats) {
  prefetch_label(labels, start);
  prefetch_label(labels, goal);
  if (labels.subgoals->are_in_sight(start, goal)) return OctileSteps(start, goal);
  const auto meeting = join(labels, start, goal, stats);
  if (!meeting) return std::nullopt;
  return meeting->from.entries[meeting->in_from].steps() + meeting->to.entries[meeting->in_to].steps();
}

Waypoints LabelSearch::route(const HubLabels& labels, Cell start, Cell goal, Stats& stats) {
  prefetch_label(labels, start);
  prefetch_label(labels, goal);
  const SubgoalGraph& graph = *labels.subgoals;
  if (graph.are_in_sight(start, goal)) return canonical_route(graph.diagonals(), start, goal);
  const auto meeting = join(labels, start, goal, stats);
  if (!meeting) return {};

  // Each step up the hub's tree waits for memory, so the two ends climb together.
  std::uint32_t from_start = meeting->from.first_nodes[meeting->in_from];
  std::uint32_t from_goal = meeting->to.first_nodes[meeting->in_to];
  const auto is_the_hub = [&](std::uint32_t node) { return labels.trees[node].parent == node; };
  const auto climb = [&](std::uint32_t& node, std::vector<Cell>& turns) {
    turns.push_back(labels.trees[node].cell);
    node = labels.trees[node].parent;
  };
  turns_.assign({start});
  turns_from_goal_.assign({goal});
  while (!is_the_hub(from_start) && !is_the_hub(from_goal)) {
    climb(from_start, turns_);
    climb(from_goal, turns_from_goal_);
  }
  while (!is_the_hub(from_start)) climb(from_start, turns_);
  while (!is_the_hub(from_goal)) climb(from_goal, turns_from_goal_);
  turns_.push_back(labels.trees[from_start].cell);
  turns_.insert(turns_.end(), turns_from_goal_.rbegin(), turns_from_goal_.rend());
  return walker_.follow_edges(graph, turns_);
}

}  // namespace fewest::grid
