#include "grid/hierarchy/hierarchy.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace fewest::grid {
namespace {

// The bounds that keep preparing in proportion on any map.
constexpr std::size_t edges_per_cell = 5;
constexpr std::size_t shortcuts_per_cell = 2;
constexpr Work work_per_cell = 8000;
constexpr std::uint64_t most_numbered = std::uint64_t{1} << 30;  // Arcs and shortcuts have 32-bit numbers.

// What contracting holds for a node, and for an edge with the shortcuts that will come of it.
constexpr std::size_t bytes_per_node = 128;
constexpr std::size_t bytes_per_edge = 4 * sizeof(Arc);

constexpr Work work_of_copying_a_node = 40;

}  // namespace

std::uint64_t HierarchyBuilder::limit_at(std::uint64_t per_cell) const {
  return cells_allowed_for(subgoals_->open()) * per_cell;
}

Work HierarchyBuilder::connect(std::uint32_t subgoal) {
  const Cell from = subgoals_->cells()[subgoal];
  subgoals_->find_neighbours(from, neighbours_);
  const std::size_t earlier = graph_[subgoal].size();  // The edges that earlier subgoals found.
  for (const Cell cell : neighbours_) {
    const std::uint32_t other = subgoals_->number_of(cell);
    if (other < subgoal && std::ranges::binary_search(std::span(graph_[subgoal]).first(earlier), other, {}, &Arc::to))
      continue;
    const Length length = subgoals_->lengths().between(from, cell);
    graph_[subgoal].push_back({length, other, Arc::no_shortcut});
    graph_[other].push_back({length, subgoal, Arc::no_shortcut});
  }
  return SubgoalGraph::work_of_finding(neighbours_.size());
}

Stepwise HierarchyBuilder::connect() {
  const std::size_t nodes = subgoals_->cells().size();
  const std::size_t held_before = room_.held();
  has_given_up_ = !room_.take(std::uint64_t{nodes} * bytes_per_node);
  if (!has_given_up_) graph_.resize(nodes);
  std::uint64_t edges = 0;
  for (std::uint32_t subgoal = 0; subgoal < nodes && !has_given_up_; ++subgoal) {
    co_yield connect(subgoal);
    edges += neighbours_.size();
    has_given_up_ =
        edges > std::min(limit_at(edges_per_cell), most_numbered) || !room_.take(neighbours_.size() * bytes_per_edge);
  }
  held_ = room_.held() - held_before;
  if (has_given_up_) co_return;
  for (const std::vector<Arc>& arcs : graph_) {
    for (const Arc& arc : arcs) edges_.ends.push_back(arc.to);
    edges_.first.push_back(static_cast<std::uint32_t>(edges_.ends.size()));
    co_yield work_of_copying_a_node;
  }
}

Stepwise HierarchyBuilder::contract() {
  const auto most_shortcuts = static_cast<std::size_t>(std::min(limit_at(shortcuts_per_cell), most_numbered));
  std::optional<Contraction> contraction;
  Stepwise contracting = grid::contract(std::move(graph_), {limit_at(work_per_cell), most_shortcuts}, contraction);
  while (!contracting.is_done()) co_yield contracting.step();
  has_given_up_ = !contraction;
  if (has_given_up_) co_return;
  Stepwise renumbering = renumber(*std::move(contraction));
  while (!renumbering.is_done()) co_yield renumbering.step();
  room_.give_back(held_ - std::min(held_, hierarchy_->bytes() + edges_.ends.size() * sizeof(std::uint32_t)));
}

void HierarchyBuilder::keep_only_the_edges() {
  graph_ = Graph();
  room_.give_back(held_ - std::min(held_, edges_.ends.size() * sizeof(std::uint32_t)));
}

// Lays the graph out in one array, with the nodes numbered in the order of their removal.
Stepwise HierarchyBuilder::renumber(Contraction contraction) {
  Hierarchy index{subgoals_};
  index.node_of.resize(contraction.order.size());
  for (std::uint32_t node = 0; node < contraction.order.size(); ++node) index.node_of[contraction.order[node]] = node;
  for (const std::uint32_t subgoal : contraction.order) {
    index.cell_of.push_back(subgoals_->cells()[subgoal]);
    index.first_arc.push_back(static_cast<std::uint32_t>(index.arcs.size()));
    for (const Arc& arc : contraction.arcs[subgoal]) {
      assert(index.node_of[arc.to] > index.node_of[subgoal]);
      index.arcs.push_back({arc.length, index.node_of[arc.to], arc.shortcut});
    }
    contraction.arcs[subgoal] = std::vector<Arc>();
    co_yield work_of_copying_a_node;
  }
  index.first_arc.push_back(static_cast<std::uint32_t>(index.arcs.size()));
  index.arcs.shrink_to_fit();
  index.shortcuts = std::move(contraction.shortcuts);
  index.shortcuts.shrink_to_fit();
  for (Shortcut& shortcut : index.shortcuts) {
    shortcut.from = index.node_of[shortcut.from];
    shortcut.middle = index.node_of[shortcut.middle];
  }
  hierarchy_ = std::make_shared<Hierarchy>(std::move(index));
}

std::size_t Hierarchy::bytes() const {
  return subgoals->bytes() + cell_of.size() * (sizeof(Cell) + 2 * sizeof(std::uint32_t)) + arcs.size() * sizeof(Arc) +
         shortcuts.size() * sizeof(Shortcut);
}

}  // namespace fewest::grid
