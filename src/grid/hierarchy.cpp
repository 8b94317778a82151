#include "grid/hierarchy.hpp"

#include <algorithm>

namespace fewest::grid {
namespace {

// The bounds that keep preparing in proportion on any map.
constexpr std::size_t least_cells = std::size_t{1} << 16;  // A smaller map is allowed as much as this.
constexpr std::size_t links_per_cell = 5;
constexpr std::size_t shortcuts_per_cell = 2;
constexpr std::uint64_t work_per_cell = 800;

// Each link once in each direction. Nothing if there are too many.
std::optional<Graph> link_corners(const Hierarchy& index, std::size_t most_links, fewest::detail::Meter& meter) {
  const std::vector<Cell>& cells = index.corners.cells();
  Graph graph(cells.size());
  std::vector<Cell> linked;
  std::size_t links = 0;
  for (std::uint32_t corner = 0; corner < cells.size(); ++corner) {
    if (links > most_links || (corner % 1024 == 0 && !meter.alive())) return std::nullopt;
    index.corners.find_links(cells[corner], linked);
    links += linked.size();
    meter.hold(128 + linked.size() * 4 * sizeof(Arc));  // With room for the shortcuts to come.
    const std::size_t earlier = graph[corner].size();   // Those that earlier corners found.
    for (const Cell cell : linked) {
      const std::uint32_t other = index.corners.number_of(cell);
      if (other < corner && std::ranges::binary_search(std::span(graph[corner]).first(earlier), other, {}, &Arc::to))
        continue;
      const Length length = index.lengths.between(cells[corner], cell);
      graph[corner].push_back({length, other, Arc::link});
      graph[other].push_back({length, corner, Arc::link});
    }
  }
  return graph;
}

void renumber(Hierarchy& index, Contraction contraction) {
  index.node_of.resize(contraction.order.size());
  for (std::uint32_t node = 0; node < contraction.order.size(); ++node) index.node_of[contraction.order[node]] = node;
  for (const std::uint32_t corner : contraction.order) {
    index.cell_of.push_back(index.corners.cells()[corner]);
    index.first_arc.push_back(static_cast<std::uint32_t>(index.arcs.size()));
    for (const Arc& arc : std::exchange(contraction.arcs[corner], {}))
      index.arcs.push_back({arc.length, index.node_of[arc.to], arc.shortcut});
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

std::unique_ptr<Hierarchy> Hierarchy::build(const Ground& ground, const JumpLines& lines, const Lengths& lengths,
                                            fewest::detail::Meter& meter) {
  meter.hold(ground.open.size());
  auto index = std::make_unique<Hierarchy>(Hierarchy{Corners(ground.open, lines, ground.diagonals), lengths});
  const std::size_t cells = std::max(ground.open.cells(), least_cells);
  auto graph = link_corners(*index, std::min<std::size_t>(cells * links_per_cell, 1U << 30), meter);
  if (!graph) return nullptr;
  auto contraction = contract(
      *std::move(graph), {cells * work_per_cell, std::min<std::size_t>(cells * shortcuts_per_cell, 1U << 30)}, meter);
  if (!contraction) return nullptr;
  renumber(*index, *std::move(contraction));
  return index;
}

std::size_t Hierarchy::bytes() const {
  return corners.bytes() + cell_of.size() * (sizeof(Cell) + 2 * sizeof(std::uint32_t)) + arcs.size() * sizeof(Arc) +
         shortcuts.size() * sizeof(Shortcut);
}

}  // namespace fewest::grid
