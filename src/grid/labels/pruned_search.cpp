#include "grid/labels/pruned_search.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

namespace fewest::grid {

PrunedSearch::PrunedSearch(const SubgoalGraph& graph, const SubgoalEdges& edges)
    : graph_(graph),
      edges_(edges),
      labels_(graph.cells().size()),
      from_root_(graph.cells().size(), unreached),
      marks_(graph.cells().size()) {}

std::span<const PrunedSearch::Branch> PrunedSearch::tree_from(std::uint32_t root) {
  for (const Entry& entry : labels_[root]) from_root_[entry.hub] = entry.length;
  settle_from(root);
  for (const Entry& entry : labels_[root]) from_root_[entry.hub] = unreached;
  for (const std::uint32_t subgoal : touched_) marks_[subgoal] = {};
  arrange();
  return tree_;
}

void PrunedSearch::settle_from(std::uint32_t root) {
  constexpr Work work_of_a_pop = 60, work_of_an_edge = 2;
  const Lengths lengths = graph_.lengths();
  const std::span<const Cell> cells = graph_.cells();
  settled_.clear();
  touched_.assign({root});
  heap_.assign({{0, root}});
  marks_[root].length = 0;
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, std::greater{}, &Waiting::length);
    const Waiting top = heap_.back();
    heap_.pop_back();
    if (top.length > marks_[top.subgoal].length) continue;
    work_ += work_of_a_pop + labels_[top.subgoal].size();

    // The latest hubs are the nearest, and the likeliest to be on the way.
    const auto covers = [&](const Entry& entry) { return from_root_[entry.hub] + entry.length <= top.length; };
    if (std::ranges::any_of(labels_[top.subgoal] | std::views::reverse, covers)) continue;

    const auto branch = static_cast<std::uint32_t>(settled_.size());
    settled_.push_back({top.length, top.subgoal, marks_[top.subgoal].parent, 1});
    work_ += work_of_an_edge * edges_.of(top.subgoal).size();
    for (const std::uint32_t next : edges_.of(top.subgoal)) {
      const Length length = top.length + lengths.between(cells[top.subgoal], cells[next]);
      if (length >= marks_[next].length) continue;
      touched_.push_back(next);
      marks_[next] = {length, branch};
      heap_.push_back({length, next});
      std::ranges::push_heap(heap_, std::greater{}, &Waiting::length);
    }
  }
}

void PrunedSearch::arrange() {
  placings_.assign(settled_.size(), {});
  for (auto child = static_cast<std::uint32_t>(settled_.size()); child-- > 1;) {
    const std::uint32_t parent = settled_[child].parent;
    settled_[parent].size += settled_[child].size;
    std::uint32_t& heaviest = placings_[parent].heaviest_child;
    if (heaviest == 0 || settled_[child].size > settled_[heaviest].size) heaviest = child;
  }
  tree_.resize(settled_.size());
  for (std::uint32_t number = 0; number < settled_.size(); ++number) {
    const Branch& branch = settled_[number];
    Placing& own = placings_[number];
    Placing& parent = placings_[branch.parent];
    if (number > 0) {
      own.position = number == parent.heaviest_child ? parent.position + 1
                                                     : std::exchange(parent.next_free, parent.next_free + branch.size);
    }
    own.next_free = own.position + 1 + (own.heaviest_child != 0 ? settled_[own.heaviest_child].size : 0);
    tree_[own.position] = {branch.length, branch.subgoal, parent.position, branch.size};
  }
}

void PrunedSearch::add_hub() {
  for (const Branch& branch : tree_) labels_[branch.subgoal].push_back({branch.length, hubs_, nodes_++});
  ++hubs_;
}

}  // namespace fewest::grid
