#include "grid/hierarchy/contraction.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <queue>
#include <span>
#include <utility>

namespace fewest::grid {
namespace {

class Contractor {
 public:
  explicit Contractor(Graph graph) : graph_(std::move(graph)), levels_(graph_.size()), marks_(graph_.size()) {}

  // A node's importance is guessed from its degree, and worked out when its turn comes. If it is
  // then more important than the next, it waits.
  Stepwise run(ContractionLimits limits, std::optional<Contraction>& made) {
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
    for (std::uint32_t node = 0; node < graph_.size(); ++node) {
      turns.emplace(importance(node, graph_[node].size() / 2), node);
      co_yield work_per_pop;
    }
    std::vector<std::uint32_t> order;
    while (!turns.empty()) {
      const Work before = work_;
      const std::uint32_t node = turns.top().second;
      turns.pop();
      find_needed(node);
      const int actual = importance(node, needed_.size());
      if (!turns.empty() && actual > turns.top().first + importance_slack) {
        turns.emplace(actual, node);
      } else {
        remove(node);
        order.push_back(node);
      }
      if (work_ > limits.work || shortcuts_.size() > limits.shortcuts) co_return;
      co_yield work_ - before;
    }
    made = Contraction{std::move(order), std::move(graph_), std::move(shortcuts_)};
  }

 private:
  using Turn = std::pair<int, std::uint32_t>;  // A node's importance, and the node.

  // Importance is in hundredths of a shortcut added for each arc removed. The other two were tuned on maps.
  static constexpr std::size_t importance_per_shortcut = 100;
  static constexpr std::size_t importance_per_level = 30;  // This keeps the hierarchy shallow.
  static constexpr int importance_slack = 10;              // A node this near the least is not worth queueing again.

  static constexpr int most_settled = 30;  // In a witness search.

  static constexpr Work work_per_arc = 2;
  static constexpr Work work_per_node = 200;
  static constexpr Work work_per_pop = 20;
  static constexpr Work work_per_push = 8;

  static constexpr Length not_wanted = -1;

  struct Mark {
    Length distance = unreached;
    Length wanted = not_wanted;  // For a neighbour still without a witness: the length through the node.
  };

  // Low for a node that adds few arcs for those it removes, and that is low in the hierarchy so far.
  [[nodiscard]] int importance(std::uint32_t node, std::size_t shortcuts) const {
    const std::size_t degree = graph_[node].size();
    return static_cast<int>(importance_per_level * levels_[node] +
                            importance_per_shortcut * shortcuts / std::max<std::size_t>(degree, 1));
  }

  // The pairs of a node's arcs that have no other way between their ends that is as short.
  void find_needed(std::uint32_t node) {
    needed_.clear();
    std::vector<Arc>& arcs = graph_[node];
    std::ranges::sort(arcs, std::greater{}, &Arc::length);
    work_ += work_per_node + arcs.size() * arcs.size();
    for (std::size_t first = 0; first + 1 < arcs.size(); ++first) {
      const std::span<const Arc> others = std::span(arcs).subspan(first + 1);
      for (const Arc& other : others) marks_[other.to].wanted = arcs[first].length + other.length;
      find_witnesses(arcs[first].to, node, others);
      for (const Arc& other : others)
        if (std::exchange(marks_[other.to].wanted, not_wanted) != not_wanted) needed_.emplace_back(arcs[first], other);
    }
  }

  // A short Dijkstra search round the node, for witnesses: paths to the targets that are no longer than
  // those through it. The targets are sorted longest first. Giving up early only costs a needless shortcut.
  void find_witnesses(std::uint32_t from, std::uint32_t avoided, std::span<const Arc> targets) {
    marks_[avoided].distance = marks_[from].distance = 0;
    touched_.assign({avoided, from});
    heap_.assign({{0, from}});
    for (int settled = 0; !heap_.empty() && settled < most_settled;) {
      while (!targets.empty() && marks_[targets[0].to].wanted == not_wanted) targets = targets.subspan(1);
      if (targets.empty()) break;
      const Length limit = marks_[targets[0].to].wanted;
      std::ranges::pop_heap(heap_, std::greater{}, &Reached::distance);
      const Reached top = heap_.back();
      heap_.pop_back();
      if (top.distance >= limit) break;
      if (top.distance > marks_[top.node].distance) continue;
      ++settled;
      work_ += work_per_pop + graph_[top.node].size() * work_per_arc;
      for (const Arc& arc : graph_[top.node]) {
        const Length distance = top.distance + arc.length;
        Mark& mark = marks_[arc.to];
        if (distance >= std::min(mark.distance, limit + 1)) continue;
        work_ += work_per_push;
        mark.distance = distance;
        if (distance <= mark.wanted) mark.wanted = not_wanted;
        touched_.push_back(arc.to);
        heap_.push_back({distance, arc.to});
        std::ranges::push_heap(heap_, std::greater{}, &Reached::distance);
      }
    }
    for (const std::uint32_t node : touched_) marks_[node].distance = unreached;
  }

  void remove(std::uint32_t node) {
    for (const Arc& arc : graph_[node]) {
      std::vector<Arc>& back = graph_[arc.to];
      const auto reverse = std::ranges::find(back, node, &Arc::to);
      assert(reverse != back.end());  // The graph is undirected.
      *reverse = back.back();
      back.pop_back();
      levels_[arc.to] = std::max(levels_[arc.to], levels_[node] + 1);
    }
    for (const auto& [one, other] : needed_) {
      const auto id = static_cast<std::uint32_t>(shortcuts_.size());
      shortcuts_.push_back({one.to, node, one.shortcut, other.shortcut});
      join(one.to, {one.length + other.length, other.to, id});
      join(other.to, {one.length + other.length, one.to, id});
    }
  }

  // An arc that is there already is longer, or it would have been a witness.
  void join(std::uint32_t from, const Arc& arc) {
    std::vector<Arc>& arcs = graph_[from];
    work_ += arcs.size() * work_per_arc;
    const auto old = std::ranges::find(arcs, arc.to, &Arc::to);
    if (old == arcs.end()) return arcs.push_back(arc);
    *old = arc;
  }

  struct Reached {
    Length distance;
    std::uint32_t node;
  };

  Graph graph_;
  std::vector<std::size_t> levels_;
  std::vector<Mark> marks_;
  std::vector<Shortcut> shortcuts_;
  std::vector<std::pair<Arc, Arc>> needed_;
  std::vector<Reached> heap_;
  std::vector<std::uint32_t> touched_;
  Work work_ = 0;
};

// The coroutine itself is file-local, because g++ warns if a public one holds a file-local class.
Stepwise run_contractor(Graph graph, ContractionLimits limits, std::optional<Contraction>& made) {
  Contractor contractor(std::move(graph));
  Stepwise running = contractor.run(limits, made);
  while (!running.is_done()) co_yield running.step();
}

}  // namespace

Stepwise contract(Graph graph, ContractionLimits limits, std::optional<Contraction>& made) {
  return run_contractor(std::move(graph), limits, made);
}

}  // namespace fewest::grid
