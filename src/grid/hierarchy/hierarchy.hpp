// An index: a contraction hierarchy on the map's subgoal graph. It is read-only, so threads share it.
//
// Nodes are numbered in the order of their removal, so every arc leads to a higher number.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "grid/grid_view.hpp"
#include "grid/hierarchy/contraction.hpp"
#include "grid/hierarchy/subgoal_graph.hpp"

namespace fewest::grid {

struct Hierarchy {
  // Null if the meter stopped, or if the work grew out of proportion to the map.
  static std::unique_ptr<Hierarchy> build(const GridView& view, const JumpLines& lines, const Lengths& lengths,
                                          Meter& meter);

  SubgoalGraph subgoals;
  Lengths lengths;
  std::vector<std::uint32_t> node_of{};    // By subgoal.
  std::vector<Cell> cell_of{};             // By node.
  std::vector<std::uint32_t> first_arc{};  // By node, and one more.
  std::vector<Arc> arcs{};
  std::vector<Shortcut> shortcuts{};

  [[nodiscard]] std::span<const Arc> arcs_of(std::uint32_t node) const {
    return {arcs.data() + first_arc[node], arcs.data() + first_arc[node + 1]};
  }
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace fewest::grid
