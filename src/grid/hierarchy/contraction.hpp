// Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) on an undirected graph.
//
// Nodes are removed one by one, the least important first. Where the only shortest way between two
// of a node's neighbours led through it, a shortcut takes its place. Dead ends and corridors need no
// shortcut or one, so they go first.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/lengths.hpp"
#include "grid/stepwise.hpp"

namespace fewest::grid {

struct Arc {
  static constexpr std::uint32_t no_shortcut = ~std::uint32_t{0};

  Length length;
  std::uint32_t to;
  std::uint32_t shortcut;  // An index into Contraction::shortcuts, or `no_shortcut` for an edge of the graph.
};

// Stands for two arcs that meet at `middle`. The first half is the one at `from`.
struct Shortcut {
  std::uint32_t from, middle;
  std::uint32_t first_half, second_half;
};

using Graph = std::vector<std::vector<Arc>>;

struct Contraction {
  std::vector<std::uint32_t> order;  // Of removal.
  Graph arcs;                        // Each node's lead to later nodes.
  std::vector<Shortcut> shortcuts;
};

struct ContractionLimits {
  Work work;
  std::size_t shortcuts;
};

// Leaves `made` empty if a limit is passed.
Stepwise contract(Graph graph, ContractionLimits limits, std::optional<Contraction>& made);

}  // namespace fewest::grid
