// The labels of the subgoals, by pruned Dijkstra searches (Akiba, Iwata and Yoshida, 2013).
//
// Subgoals become hubs one by one, the most important first. A search from the new hub goes no farther
// wherever the earlier hubs already give the distance, and joins the label of each subgoal that it does reach.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/hierarchy/hierarchy.hpp"

namespace fewest::grid {

class PrunedSearch {
 public:
  // A subgoal in a tree of shortest routes. The root is first, and is its own parent.
  struct Branch {
    Length length;
    std::uint32_t subgoal;
    std::uint32_t parent;
    std::uint32_t size;  // Of its subtree, which follows it.
  };

  struct Entry {
    Length length;
    std::uint32_t hub;   // Hubs are numbered in the order of their adding.
    std::uint32_t node;  // Counted through all the hubs' trees.
  };

  PrunedSearch(const SubgoalGraph& graph, const SubgoalEdges& edges);

  // The routes from a subgoal that pass no hub so far. Each branch is followed by its largest subtree, so
  // that most of a route lies together in memory. Valid until the next call, and empty for a hub.
  std::span<const Branch> tree_from(std::uint32_t root);

  void add_hub();  // The root of the last tree.

  [[nodiscard]] std::span<const Entry> label_of(std::uint32_t subgoal) const { return labels_[subgoal]; }
  Work take_work() { return std::exchange(work_, 0); }

 private:
  struct Mark {
    Length length = unreached;
    std::uint32_t parent = 0;
  };

  struct Waiting {
    Length length;
    std::uint32_t subgoal;
  };

  // Where a branch goes in the tree.
  struct Placing {
    std::uint32_t heaviest_child = 0;
    std::uint32_t position = 0;
    std::uint32_t next_free = 0;
  };

  void settle_from(std::uint32_t root);
  void arrange();

  const SubgoalGraph& graph_;
  const SubgoalEdges& edges_;
  std::vector<std::vector<Entry>> labels_;
  std::uint32_t hubs_ = 0;
  std::uint32_t nodes_ = 0;
  Work work_ = 0;

  std::vector<Length> from_root_;  // By hub.
  std::vector<Mark> marks_;        // By subgoal.
  std::vector<std::uint32_t> touched_;
  std::vector<Waiting> heap_;
  std::vector<Branch> settled_, tree_;
  std::vector<Placing> placings_;
};

}  // namespace fewest::grid
