#include "grid/labels/hub_order.hpp"

#include <algorithm>
#include <numeric>

#include "support/random.hpp"

namespace fewest::grid {

HubOrder::HubOrder(std::uint32_t vertices, std::size_t sampled_routes)
    : roots_(vertices), sampled_routes_(sampled_routes), candidates_(vertices) {
  support::Random random(0);
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    roots_[vertex] = vertex;
    std::swap(roots_[vertex], roots_[random.below(vertex + 1)]);
    queue_.emplace(0, vertex);
  }
}

bool HubOrder::wants_a_tree() const { return trees_ < roots_.size() && uncovered_ < sampled_routes_ * roots_.size(); }

std::uint64_t HubOrder::Candidate::score() const {
  const std::uint64_t all = std::accumulate(routes.begin(), routes.end(), std::uint64_t{0});
  return all - std::ranges::max(routes);
}

void HubOrder::enqueue(std::uint32_t vertex) {
  candidates_[vertex].queued_score = candidates_[vertex].score();
  queue_.emplace(candidates_[vertex].queued_score, vertex);
}

void HubOrder::add_tree(std::span<const Branch> tree) {
  constexpr std::size_t most_held_per_uncovered = 2;
  if (nodes_.size() > most_held_per_uncovered * sampled_routes_ * roots_.size()) drop_covered_nodes();
  const auto first = static_cast<std::uint32_t>(nodes_.size());
  for (const Branch& branch : tree) {
    const auto node = static_cast<std::uint32_t>(nodes_.size());
    Candidate& candidate = candidates_[branch.vertex];
    nodes_.push_back({branch.vertex, first + branch.parent, node + branch.size, branch.size,
                      std::exchange(candidate.last_node, node)});
    groups_.push_back(static_cast<std::uint8_t>(trees_ % groups));
    candidate.routes[group_of(node)] += branch.size;
    if (candidate.score() > candidate.queued_score) enqueue(branch.vertex);
  }
  uncovered_ += tree.size();
}

// What is left of a subtree still follows its root.
void HubOrder::drop_covered_nodes() {
  for (Candidate& candidate : candidates_) candidate.last_node = 0;
  std::uint32_t kept = 1;
  std::vector<std::uint32_t> moved_to(nodes_.size());
  for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
    const Node old = nodes_[node];
    if (old.uncovered == 0) continue;
    moved_to[node] = kept;
    nodes_[kept] = {old.vertex, moved_to[old.parent], kept + old.uncovered, old.uncovered,
                    std::exchange(candidates_[old.vertex].last_node, kept)};
    groups_[kept++] = groups_[node];
  }
  nodes_.resize(kept);
  groups_.resize(kept);
}

void HubOrder::cut(std::uint32_t node) {
  const std::uint32_t covered = nodes_[node].uncovered;
  if (covered == 0) return;
  const auto take_off = [&](std::uint32_t from, std::uint32_t routes) {
    candidates_[nodes_[from].vertex].routes[group_of(from)] -= routes;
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
    const auto [score, vertex] = queue_.top();
    queue_.pop();
    Candidate& candidate = candidates_[vertex];
    if (candidate.is_taken || score != candidate.queued_score) continue;
    if (candidate.score() < score) {
      enqueue(vertex);
      continue;
    }
    candidate.is_taken = true;
    for (std::uint32_t node = candidate.last_node; node != 0; node = nodes_[node].next) cut(node);
    return vertex;
  }
}

}  // namespace fewest::grid
