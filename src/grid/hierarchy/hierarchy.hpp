// An index: a contraction hierarchy on the map's subgoal graph. It is read-only, so threads share it.
//
// Nodes are numbered in the order of their removal, so every arc leads to a higher number.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "grid/hierarchy/contraction.hpp"
#include "grid/hierarchy/subgoal_graph.hpp"
#include "grid/room.hpp"

namespace fewest::grid {

struct Hierarchy {
  std::shared_ptr<const SubgoalGraph> subgoals;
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

// The subgoal graph's edges, each once in each direction.
struct SubgoalEdges {
  std::vector<std::uint32_t> first{0};  // By subgoal, and one more.
  std::vector<std::uint32_t> ends{};

  [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t subgoal) const {
    return {ends.data() + first[subgoal], ends.data() + first[subgoal + 1]};
  }
};

// Builds a hierarchy in two stages. Either gives up if it does not fit in the room, or if it grows out of
// proportion to the map, as it does among scattered obstacles.
class HierarchyBuilder {
 public:
  HierarchyBuilder(std::shared_ptr<const SubgoalGraph> subgoals, Room& room)
      : subgoals_(std::move(subgoals)), room_(room) {}

  Stepwise connect();
  Stepwise contract();
  void keep_only_the_edges();  // In place of contracting.

  [[nodiscard]] bool has_given_up() const { return has_given_up_; }
  [[nodiscard]] const SubgoalEdges& edges() const { return edges_; }                        // Once it is connected.
  [[nodiscard]] const std::shared_ptr<Hierarchy>& hierarchy() const { return hierarchy_; }  // Once it is contracted.

 private:
  [[nodiscard]] std::uint64_t limit_at(std::uint64_t per_cell) const;
  Work connect(std::uint32_t subgoal);
  Stepwise renumber(Contraction contraction);

  std::shared_ptr<const SubgoalGraph> subgoals_;
  Room& room_;
  std::size_t held_ = 0;
  bool has_given_up_ = false;
  Graph graph_;
  std::vector<Cell> neighbours_;
  SubgoalEdges edges_;
  std::shared_ptr<Hierarchy> hierarchy_;
};

}  // namespace fewest::grid
