// An index for maps without weights: hub labels (Abraham, Delling, Goldberg and Werneck, 2012).
//
// A cell's label lists a few subgoals, its hubs, with their distances. Any two cells have a hub in
// common on a shortest route between them, unless that route passes no subgoal at all. So a query
// joins two short lists. Each hub has a tree of the routes to it, for the route itself.
//
// Every subgoal has a label. Other cells have one as far as memory allowed, at 12 bytes a hub; for
// the rest, a query merges the labels of the subgoals that they have an edge to. It is read-only.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "grid/hierarchy/subgoal_graph.hpp"

namespace fewest::grid {

// A hub, and the numbers of straight and diagonal steps to it.
class HubEntry {
 public:
  static constexpr std::uint32_t most_hubs = 1U << 22;
  static constexpr int most_steps = (1 << 21) - 1;  // Of each kind.

  HubEntry() = default;
  HubEntry(std::uint32_t hub, OctileSteps count)
      : bits_(hub | (static_cast<std::uint64_t>(count.straight) << straight_at) |
              (static_cast<std::uint64_t>(count.diagonal) << diagonal_at)) {}

  static bool can_hold(OctileSteps count) { return count.straight <= most_steps && count.diagonal <= most_steps; }

  [[nodiscard]] std::uint32_t hub() const { return bits_ % most_hubs; }
  [[nodiscard]] OctileSteps steps() const {
    return OctileSteps::counted(static_cast<int>(bits_ >> straight_at) & most_steps,
                                static_cast<int>(bits_ >> diagonal_at));
  }

 private:
  static constexpr int straight_at = 22, diagonal_at = 43;

  std::uint64_t bits_;
};

struct HubLabels {
  struct Extent {
    std::uint32_t first;  // 0 for a cell without a label.
    std::uint32_t count;
  };

  // A subgoal in a hub's tree. The hub is its own parent.
  struct TreeNode {
    Cell cell;
    std::uint32_t parent;
  };

  struct Label {
    std::span<const HubEntry> entries;
    const std::uint32_t* first_nodes = nullptr;  // For each entry, the first subgoal on the way, in the hub's tree.
  };

  std::shared_ptr<const SubgoalGraph> subgoals;
  std::shared_ptr<const void> memory{};  // Of the arrays below.
  std::span<const Extent> extents{};     // For each cell, in reading order.
  std::span<const HubEntry> entries{};
  std::span<const std::uint32_t> first_nodes{};
  std::span<const TreeNode> trees{};

  [[nodiscard]] const Extent& extent_of(Cell cell) const {
    return extents[static_cast<std::size_t>(cell.row) * subgoals->open().cols + cell.col];
  }
  [[nodiscard]] Label label_at(Extent extent) const {
    return {entries.subspan(extent.first, extent.count), first_nodes.data() + extent.first};
  }
  [[nodiscard]] std::size_t bytes() const {
    return subgoals->bytes() + extents.size_bytes() + entries.size_bytes() + first_nodes.size_bytes() +
           trees.size_bytes();
  }
};

}  // namespace fewest::grid
