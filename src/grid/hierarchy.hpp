// The prepared index: a contraction hierarchy on the map's corners. It is read-only, so threads share it.
//
// Nodes are numbered in the order of their removal, so every arc of a removed node leads to a
// higher number. The nodes from `core` on were not removed.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "grid/contraction.hpp"
#include "grid/corners.hpp"

namespace fewest::grid {

struct Hierarchy {
  // Null if the meter stopped, or if the map has too many links to be worth an index. Throws
  // std::bad_alloc past the meter's memory budget.
  static std::unique_ptr<Hierarchy> build(const BitGrid& open, const JumpLines& lines, const Rules& rules, fewest::detail::Meter& meter, std::uint64_t work_per_cell = 1000);

  // About how much work build() will be, in jump points expanded.
  static double price(const BitGrid& open, const JumpLines& lines, const Rules& rules);

  Corners corners;
  Lengths lengths;
  std::vector<std::uint32_t> node_of{};    // By corner.
  std::vector<Cell> cell_of{};             // By node.
  std::vector<std::uint32_t> first_arc{};  // By node, and one more.
  std::vector<Arc> arcs{};
  std::vector<Shortcut> shortcuts{};
  std::uint32_t core = 0;

  [[nodiscard]] std::span<const Arc> arcs_of(std::uint32_t node) const { return {arcs.data() + first_arc[node], arcs.data() + first_arc[node + 1]}; }
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace fewest::grid
