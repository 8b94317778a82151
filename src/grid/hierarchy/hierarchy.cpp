#include "grid/hierarchy/hierarchy.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace fewest::grid {
namespace {

// The bounds that keep preparing in proportion on any map.
constexpr std::size_t least_cells = std::size_t{1} << 16;  // A smaller map is allowed as much as this.
constexpr std::size_t edges_per_cell = 5;
constexpr std::size_t shortcuts_per_cell = 2;
constexpr std::uint64_t work_per_cell = 800;
constexpr std::uint64_t most_numbered = std::uint64_t{1} << 30;  // Arcs and shortcuts have 32-bit numbers.

// What contracting holds for a node, and for an edge with the shortcuts that will come of it.
constexpr std::size_t bytes_per_node = 128;
constexpr std::size_t bytes_per_edge = 4 * sizeof(Arc);

// Each edge once in each direction. Nothing if there are too many, or if the meter stopped.
std::optional<Graph> connect_subgoals(const Hierarchy& index, std::size_t most_edges, Meter& meter) {
  const std::vector<Cell>& cells = index.subgoals.cells();
  Graph graph(cells.size());
  std::vector<Cell> neighbours;
  std::size_t edges = 0;
  support::Pacer pacer(meter);
  for (std::uint32_t subgoal = 0; subgoal < cells.size(); ++subgoal) {
    constexpr std::size_t work_of_a_subgoal = 256;
    if (edges > most_edges || !pacer.proceed(work_of_a_subgoal)) return std::nullopt;
    index.subgoals.find_neighbours(cells[subgoal], neighbours);
    edges += neighbours.size();
    if (!meter.charge(bytes_per_node + neighbours.size() * bytes_per_edge)) return std::nullopt;
    const std::size_t earlier = graph[subgoal].size();  // The edges that earlier subgoals found.
    for (const Cell cell : neighbours) {
      const std::uint32_t other = index.subgoals.number_of(cell);
      if (other < subgoal && std::ranges::binary_search(std::span(graph[subgoal]).first(earlier), other, {}, &Arc::to))
        continue;
      const Length length = index.lengths.between(cells[subgoal], cell);
      graph[subgoal].push_back({length, other, Arc::no_shortcut});
      graph[other].push_back({length, subgoal, Arc::no_shortcut});
    }
  }
  return graph;
}

// Lays the graph out in one array, with the nodes numbered in the order of their removal.
void renumber(Hierarchy& index, Contraction contraction) {
  index.node_of.resize(contraction.order.size());
  for (std::uint32_t node = 0; node < contraction.order.size(); ++node) index.node_of[contraction.order[node]] = node;
  for (const std::uint32_t subgoal : contraction.order) {
    index.cell_of.push_back(index.subgoals.cells()[subgoal]);
    index.first_arc.push_back(static_cast<std::uint32_t>(index.arcs.size()));
    for (const Arc& arc : std::exchange(contraction.arcs[subgoal], {})) {
      assert(index.node_of[arc.to] > index.node_of[subgoal]);
      index.arcs.push_back({arc.length, index.node_of[arc.to], arc.shortcut});
    }
  }
  index.first_arc.push_back(static_cast<std::uint32_t>(index.arcs.size()));
  index.arcs.shrink_to_fit();
  index.shortcuts = std::move(contraction.shortcuts);
  index.shortcuts.shrink_to_fit();
  for (Shortcut& shortcut : index.shortcuts) {
    shortcut.from = index.node_of[shortcut.from];
    shortcut.middle = index.node_of[shortcut.middle];
  }
}

}  // namespace

std::unique_ptr<Hierarchy> Hierarchy::build(const GridView& view, const JumpLines& lines, const Lengths& lengths,
                                            Meter& meter) {
  auto subgoals = SubgoalGraph::build(view.open, lines, view.diagonals, meter);
  if (!subgoals) return nullptr;
  auto index = std::make_unique<Hierarchy>(Hierarchy{*std::move(subgoals), lengths});
  const std::uint64_t cells = std::max(view.open.cells(), least_cells);
  const auto most = [&](std::size_t per_cell) {
    return static_cast<std::size_t>(std::min(cells * per_cell, most_numbered));
  };
  auto graph = connect_subgoals(*index, most(edges_per_cell), meter);
  if (!graph) return nullptr;
  auto contraction = contract(*std::move(graph), {cells * work_per_cell, most(shortcuts_per_cell)}, meter);
  if (!contraction) return nullptr;
  renumber(*index, *std::move(contraction));
  return index;
}

std::size_t Hierarchy::bytes() const {
  return subgoals.bytes() + cell_of.size() * (sizeof(Cell) + 2 * sizeof(std::uint32_t)) + arcs.size() * sizeof(Arc) +
         shortcuts.size() * sizeof(Shortcut);
}

}  // namespace fewest::grid
