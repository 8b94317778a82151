// Which vertex should be the next hub: the one on the most routes that no hub covers yet, in a sample of
// trees that is topped up as hubs cut them down (Delling, Goldberg, Pajor and Werneck, 2014).
#pragma once

#include <array>
#include <cstdint>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "grid/labels/hub_tree.hpp"

namespace fewest::grid {

class HubOrder {
 public:
  static constexpr std::size_t bytes_per_branch = 40;  // With the room that its array grows into.

  // It keeps so many uncovered routes for each vertex in its sample.
  HubOrder(std::uint32_t vertices, std::size_t sampled_routes);

  // While it wants a tree, it should be given the one from next_root().
  [[nodiscard]] bool wants_a_tree() const;
  std::uint32_t next_root() { return roots_[trees_++]; }
  void add_tree(std::span<const Branch> tree);

  [[nodiscard]] std::size_t branches_held() const { return nodes_.size(); }

  // Each vertex is given once.
  std::uint32_t take_best();

 private:
  // A vertex near a tree's root is on many of its routes by chance. So the trees are dealt into groups, and
  // the group in which a vertex does best is left out of its score.
  static constexpr std::size_t groups = 8;

  struct Node {
    std::uint32_t vertex;
    std::uint32_t parent;
    std::uint32_t end;        // Of its subtree.
    std::uint32_t uncovered;  // The routes through it; 0 once it is cut off.
    std::uint32_t next;       // The vertex's node in an earlier tree; 0 for none.
  };

  struct Candidate {
    std::array<std::uint32_t, groups> routes{};
    std::uint64_t queued_score = 0;
    std::uint32_t last_node = 0;
    bool is_taken = false;

    [[nodiscard]] std::uint64_t score() const;
  };

  [[nodiscard]] std::size_t group_of(std::uint32_t node) const { return groups_[node]; }
  void enqueue(std::uint32_t vertex);
  void cut(std::uint32_t node);
  void drop_covered_nodes();

  std::vector<std::uint32_t> roots_;  // Shuffled.
  std::size_t sampled_routes_;
  std::size_t trees_ = 0;
  std::vector<Node> nodes_{1};
  std::vector<std::uint8_t> groups_{0};  // By node.
  std::size_t uncovered_ = 0;
  std::vector<Candidate> candidates_;
  std::priority_queue<std::pair<std::uint64_t, std::uint32_t>> queue_;  // A score may have fallen since it was queued.
};

}  // namespace fewest::grid
