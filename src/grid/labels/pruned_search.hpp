// The labels of a graph's vertices, by pruned Dijkstra searches (Akiba, Iwata and Yoshida, 2013).
//
// Vertices become hubs one by one, the most important first. A search from the new hub goes no farther
// wherever the earlier hubs already give the distance, and joins the label of each vertex that it does reach.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "grid/labels/hub_tree.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

// A Graph has:
//   Length, and `unreached`, which is longer than any route and can be added to one;
//   with_ties(length), the greatest length that counts as no longer;
//   Arrival, which says how a vertex was reached, and is Arrival{} at the root;
//   size(), and for_each_edge(vertex, arrival, visit), which calls `visit(next, length, arrival there)`.
template <class Graph>
class PrunedSearch {
 public:
  using Length = typename Graph::Length;

  struct Entry {
    Length length;
    std::uint32_t hub;   // Hubs are numbered in the order of their adding.
    std::uint32_t node;  // Counted through all the hubs' trees.
  };

  explicit PrunedSearch(const Graph& graph)
      : graph_(graph), labels_(graph.size()), from_root_(graph.size(), Graph::unreached), marks_(graph.size()) {}

  // The routes from a vertex that pass no hub so far. Valid until the next call, and empty for a hub.
  std::span<const Branch> tree_from(std::uint32_t root) {
    for (const Entry& entry : labels_[root]) from_root_[entry.hub] = entry.length;
    settle_from(root);
    for (const Entry& entry : labels_[root]) from_root_[entry.hub] = Graph::unreached;
    for (const std::uint32_t vertex : touched_) marks_[vertex] = {};
    return arranger_.arrange(settled_);
  }

  // Makes a hub of the root of the last tree.
  void add_hub() {
    for (std::size_t branch = 0; branch < settled_.size(); ++branch)
      labels_[settled_[branch].vertex].push_back({lengths_[branch], hubs_, nodes_ + arranger_.position_of(branch)});
    nodes_ += static_cast<std::uint32_t>(settled_.size());
    ++hubs_;
  }

  [[nodiscard]] std::span<const Entry> label_of(std::uint32_t vertex) const { return labels_[vertex]; }
  std::vector<Entry> take_label(std::uint32_t vertex) { return std::move(labels_[vertex]); }
  Work take_work() { return std::exchange(work_, 0); }

 private:
  using Arrival = typename Graph::Arrival;

  struct Mark {
    Length length = Graph::unreached;
    std::uint32_t parent = 0;
    Arrival arrival{};
  };

  struct Waiting {
    Length length;
    std::uint32_t vertex;
  };

  void settle_from(std::uint32_t root) {
    constexpr Work work_of_a_pop = 60, work_of_an_edge = 2;
    settled_.clear();
    lengths_.clear();
    touched_.assign({root});
    heap_.assign({{0, root}});
    marks_[root].length = 0;
    while (!heap_.empty()) {
      std::ranges::pop_heap(heap_, std::greater{}, &Waiting::length);
      const Waiting top = heap_.back();
      heap_.pop_back();
      const Mark mark = marks_[top.vertex];
      if (top.length > mark.length) continue;
      work_ += work_of_a_pop + labels_[top.vertex].size();

      // Where the way on depends on the arrival, the labels may not know a route that goes through a hub.
      const bool is_a_hub = !labels_[top.vertex].empty() && labels_[top.vertex].back().length == 0;
      if (is_a_hub) continue;

      // The latest hubs are the nearest, and the likeliest to be on the way.
      const Length limit = Graph::with_ties(top.length);
      const auto covers = [&](const Entry& entry) { return from_root_[entry.hub] + entry.length <= limit; };
      if (std::ranges::any_of(labels_[top.vertex] | std::views::reverse, covers)) continue;

      const auto branch = static_cast<std::uint32_t>(settled_.size());
      settled_.push_back({top.vertex, mark.parent});
      lengths_.push_back(top.length);
      graph_.for_each_edge(top.vertex, mark.arrival, [&](std::uint32_t next, Length of_edge, Arrival arrival) {
        work_ += work_of_an_edge;
        const Length length = top.length + of_edge;
        if (length >= marks_[next].length) return;
        touched_.push_back(next);
        marks_[next] = {length, branch, arrival};
        heap_.push_back({length, next});
        std::ranges::push_heap(heap_, std::greater{}, &Waiting::length);
      });
    }
  }

  Graph graph_;
  std::vector<std::vector<Entry>> labels_;
  std::uint32_t hubs_ = 0;
  std::uint32_t nodes_ = 0;
  Work work_ = 0;

  std::vector<Length> from_root_;  // By hub.
  std::vector<Mark> marks_;        // By vertex.
  std::vector<std::uint32_t> touched_;
  std::vector<Waiting> heap_;
  std::vector<Branch> settled_;
  std::vector<Length> lengths_;  // Of each of those.
  TreeArranger arranger_;
};

}  // namespace fewest::grid
