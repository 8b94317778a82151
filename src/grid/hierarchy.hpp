// The prepared index: a contraction hierarchy on the map's corners. It is read-only, so threads share it.
//
// Nodes are numbered in the order of their removal, so every arc leads to a higher number.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "grid/contraction.hpp"
#include "grid/corners.hpp"
#include "grid/ground.hpp"

namespace fewest::grid {

struct Hierarchy {
  // Null if the meter stopped, or if the work grew out of proportion to the map. Throws
  // std::bad_alloc past the meter's memory budget.
  static std::unique_ptr<Hierarchy> build(const Ground& ground, const JumpLines& lines, const Lengths& lengths,
                                          fewest::detail::Meter& meter);

  Corners corners;
  Lengths lengths;
  std::vector<std::uint32_t> node_of{};    // By corner.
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
