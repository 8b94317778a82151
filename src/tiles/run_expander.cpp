#include "tiles/run_expander.hpp"

#include <numeric>
#include <set>

namespace fewest::tiles {

RunHeuristic::RunHeuristic(const Puzzle& solved, std::span<const std::shared_ptr<const RunTable>> tables)
    : puzzle(solved) {
  std::set<CellSet> watched;
  for (const auto& table : tables) {
    for (const Symmetry& symmetry : puzzle.symmetries()) {
      RunView view{table};
      CellSet tiles = 0;
      for (int cell = 0; cell < puzzle.shape.cells(); ++cell) {
        const int seen = symmetry.of_cell(puzzle.shape, cell);
        view.seen[cell] = static_cast<std::uint8_t>(seen);
        if ((table->pattern() & only(seen)) == 0) continue;
        view.tiles[table->number_of(seen)] = static_cast<std::uint8_t>(cell);
        tiles |= only(cell);
      }
      if (views.size() < max_views && watched.insert(tiles).second) views.push_back(view);
    }
  }
}

RunExpander::Root::Root(Guide guide, const Position& position) {
  for (std::size_t cell = 0; cell < position.tiles.size(); ++cell) {
    node_.tiles[cell] = static_cast<std::uint8_t>(position.tiles[cell]);
    node_.cells[position.tiles[cell]] = static_cast<std::uint8_t>(cell);
  }
  for (std::size_t i = 0; i < guide->views.size(); ++i) {
    const RunView& view = guide->views[i];
    RunTable::Cells cells{};
    std::ranges::transform(view.tiles, cells.begin(), [&](int tile) { return view.seen[node_.cells[tile]]; });
    node_.distances[i] = static_cast<std::uint8_t>(view.table->distance(cells, view.seen[position.blank]));
  }
  estimate_ = std::max<int>(std::ranges::max(node_.distances), std::ranges::is_sorted(position.tiles) ? 0 : 1);
}

RunExpander::Node RunExpander::Root::node(int bound) const {
  Node node = node_;
  node.bound = static_cast<std::uint16_t>(bound);
  return node;
}

RunExpander::RunExpander(Guide guide) : heuristic_(*guide) {
  const Shape shape = heuristic_.puzzle.shape;
  for (int cell = 0; cell < shape.cells(); ++cell)
    for (const Move move : all_moves) neighbours_[cell][move] = neighbour(shape, cell, move);
}

std::size_t RunExpander::expand(std::span<const Node> parents, Node* children) {
  std::size_t live = list_children(parents, children);
  generated += live;
  std::iota(live_.begin(), live_.begin() + live, 0);
  for (std::size_t view = 0; view < heuristic_.views.size(); ++view) live = sift(view, live, children);

  std::size_t kept = 0;
  for (const std::uint16_t index : std::span(live_).first(live)) {
    const Node& child = children[index];
    // The patterns need not cover every tile, so a node at the bound must be seen to be the goal.
    const auto tiles = std::span(child.tiles).first(heuristic_.puzzle.shape.cells());
    if (child.depth < child.bound || std::ranges::is_sorted(tiles)) children[kept++] = child;
  }
  return kept;
}

std::size_t RunExpander::list_children(std::span<const Node> parents, Node* children) const {
  const auto home = static_cast<std::uint8_t>(heuristic_.puzzle.home);
  Node* child = children;
  for (const Node& parent : parents) {
    if (parent.depth == parent.bound) continue;
    const bool remembered = parent.depth < 64 / move_bits;
    for (const Move move : all_moves) {
      if ((parent.banned >> move & 1) != 0) continue;
      const Node* shorter = &parent;
      for (int blank = parent.cells[home], cell = 0; (cell = neighbours_[blank][move]) >= 0; blank = cell) {
        *child = *shorter;
        child->tiles[blank] = parent.tiles[cell];
        child->cells[parent.tiles[cell]] = static_cast<std::uint8_t>(blank);
        child->tiles[cell] = home;
        child->cells[home] = static_cast<std::uint8_t>(cell);
        if (remembered) child->moves = parent.moves | static_cast<std::uint64_t>(cell) << parent.depth * move_bits;
        child->depth = static_cast<std::uint16_t>(parent.depth + 1);
        child->banned = static_cast<std::uint8_t>(1 << move | 1 << opposite(move));
        shorter = child++;
      }
    }
  }
  return static_cast<std::size_t>(child - children);
}

std::size_t RunExpander::sift(std::size_t index, std::size_t live, Node* children) {
  const RunView& view = heuristic_.views[index];
  const RunTable& table = *view.table;
  for (std::size_t i = 0; i < live; ++i) {
    const auto& cells = children[live_[i]].cells;
    entries_[i] = table.entry([&](int number) { return view.seen[cells[view.tiles[number]]]; },
                              view.seen[cells[heuristic_.puzzle.home]]);
    __builtin_prefetch(table.address(entries_[i]), 0, 0);
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < live; ++i) {
    Node& child = children[live_[i]];
    const unsigned before = child.distances[index];
    const unsigned after = before - 1 + (table.residue(entries_[i]) + 2 * before + 1) % 3;
    child.distances[index] = static_cast<std::uint8_t>(after);
    live_[kept] = live_[i];
    kept += child.depth + after <= child.bound ? 1 : 0;
  }
  return kept;
}

void RunExpander::replay(Guide guide, unsigned move, Position& position, Moves& moves) {
  const Shape shape = guide->puzzle.shape;
  const auto cell = static_cast<int>(move);
  while (position.blank != cell) position.slide(shape, moves.emplace_back(move_towards(shape, position.blank, cell)));
}

}  // namespace fewest::tiles
