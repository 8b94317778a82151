#include "grid/labels/hub_order.hpp"

#include <algorithm>
#include <numeric>

#include "support/random.hpp"

namespace fewest::grid {

HubOrder::HubOrder(std::uint32_t subgoals) : roots_(subgoals), candidates_(subgoals) {
  support::Random random(0);
  for (std::uint32_t subgoal = 0; subgoal < subgoals; ++subgoal) {
    roots_[subgoal] = subgoal;
    std::swap(roots_[subgoal], roots_[random.below(subgoal + 1)]);
    queue_.emplace(0, subgoal);
  }
}

bool HubOrder::wants_a_tree() const {
  constexpr std::size_t sampled_routes_per_subgoal = 12;  // More make the labels hardly smaller.
  return trees_ < roots_.size() && uncovered_ < sampled_routes_per_subgoal * roots_.size();
}

std::uint64_t HubOrder::Candidate::score() const {
  const std::uint64_t all = std::accumulate(routes.begin(), routes.end(), std::uint64_t{0});
  return all - std::ranges::max(routes);
}

void HubOrder::enqueue(std::uint32_t subgoal) {
  candidates_[subgoal].queued_score = candidates_[subgoal].score();
  queue_.emplace(candidates_[subgoal].queued_score, subgoal);
}

void HubOrder::add_tree(std::span<const PrunedSearch::Branch> tree) {
  const auto first = static_cast<std::uint32_t>(nodes_.size());
  for (const PrunedSearch::Branch& branch : tree) {
    const auto node = static_cast<std::uint32_t>(nodes_.size());
    Candidate& candidate = candidates_[branch.subgoal];
    nodes_.push_back({branch.subgoal, first + branch.parent, node + branch.size, branch.size,
                      std::exchange(candidate.last_node, node)});
    groups_.push_back(static_cast<std::uint8_t>(trees_ % groups));
    candidate.routes[group_of(node)] += branch.size;
    if (candidate.score() > candidate.queued_score) enqueue(branch.subgoal);
  }
  uncovered_ += tree.size();
}

void HubOrder::cut(std::uint32_t node) {
  const std::uint32_t covered = nodes_[node].uncovered;
  if (covered == 0) return;
  const auto take_off = [&](std::uint32_t from, std::uint32_t routes) {
    candidates_[nodes_[from].subgoal].routes[group_of(from)] -= routes;
    nodes_[from].uncovered -= routes;
  };
  for (std::uint32_t above = node; nodes_[above].parent != above;) take_off(above = nodes_[above].parent, covered);
  for (std::uint32_t below = node; below < nodes_[node].end;) {
    const bool was_cut_off = nodes_[below].uncovered == 0;
    take_off(below, nodes_[below].uncovered);
    below = was_cut_off ? nodes_[below].end : below + 1;
  }
  uncovered_ -= covered;
}

std::uint32_t HubOrder::take_best() {
  for (;;) {
    const auto [score, subgoal] = queue_.top();
    queue_.pop();
    Candidate& candidate = candidates_[subgoal];
    if (candidate.is_taken || score != candidate.queued_score) continue;
    if (candidate.score() < score) {
      enqueue(subgoal);
      continue;
    }
    candidate.is_taken = true;
    for (std::uint32_t node = candidate.last_node; node != 0; node = nodes_[node].next) cut(node);
    return subgoal;
  }
}

}  // namespace fewest::grid
