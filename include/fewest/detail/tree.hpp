// The search tree: every state reached, stored once, in the order of reaching, with its
// predecessor. A node costs its state, 8 bytes, and its share of the visited set.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <fewest/detail/indexes.hpp>
#include <fewest/detail/meter.hpp>
#include <fewest/search/events.hpp>
#include <fewest/search/result.hpp>
#include <fewest/search/space.hpp>

namespace fewest::detail {

template <class Space>
using ResultOf = Result<typename Space::State, cost_t<Space>>;

template <class Space>
using States = std::span<const typename Space::State>;

template <class State, class Goal>
bool is_goal(const State& state, const Goal& goal) {
  if constexpr (std::predicate<const Goal&, const State&>) {
    return goal(state);
  } else {
    return state == static_cast<const State&>(goal);
  }
}

template <class Tag, class Space>
class Tree {
 public:
  using State = typename Space::State;
  using Visit = event::Visit<State>;

  struct Verdict {
    std::size_t id;
    bool is_new;
    std::uint64_t probes;
  };

  Tree(const Space& space, Meter& meter) : meter_(meter), nodes_(&meter), index_(space, nodes_, meter) {}
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  Node<State>& operator[](std::size_t id) { return nodes_[id]; }
  std::size_t find(const State& state) { return index_.find(state); }

  // Adds the state unless it is known. A start's predecessor is size(): itself.
  Verdict add(const State& state, std::size_t predecessor) {
    const std::uint64_t before = meter_.stats.probes;
    const std::size_t known = index_.add(state);
    if (known == absent) nodes_.push_back({state, predecessor});
    return {known == absent ? nodes_.size() - 1 : known, known == absent, meter_.stats.probes - before};
  }

  // add(), for the searches that count moves, with its event.
  Verdict reach(const State& state, std::size_t predecessor, std::size_t depth, auto& observer, bool backward = false) {
    const Verdict verdict = add(state, predecessor);
    const auto visit = [&] {
      return Visit{state, verdict.id, predecessor, static_cast<double>(depth), 0, verdict.probes, backward};
    };
    if (verdict.is_new) {
      notify<event::Reached<State>>(observer, visit);
    } else {
      notify<event::Repeated<State>>(observer, visit);
    }
    return verdict;
  }

  [[nodiscard]] Visit visit(std::size_t id, auto g, bool backward = false) const {
    return {nodes_[id].state, id, nodes_[id].predecessor, static_cast<double>(g), 0, 0, backward};
  }

  // Follows the predecessors back.
  [[nodiscard]] std::vector<State> path_to(std::size_t id) const {
    std::vector<State> path{nodes_[id].state};
    while (nodes_[id].predecessor != id) {
      id = nodes_[id].predecessor;
      path.push_back(nodes_[id].state);
    }
    std::reverse(path.begin(), path.end());
    return path;
  }

 private:
  Meter& meter_;
  Nodes<Space> nodes_;
  Index<decltype(resolve_tag<Tag, Space>()), Space> index_;
};

}  // namespace fewest::detail
