#include "grid/any_angle/corner_graph.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace fewest::grid {
namespace {

constexpr CornerGraph::Edge end_of_list{0, 0, std::numeric_limits<Bearing>::infinity()};

}  // namespace

CornerGraph::CornerGraph(std::span<const Node> nodes, std::span<const Edge> edges)
    : nodes_(nodes.begin(), nodes.end()), edges_(edges.begin(), edges.end()) {
  for (const Node& node : nodes) numbers_.add(node.corner);
}

std::uint32_t CornerGraph::add(Corner corner) {
  const std::uint32_t number = numbers_.add(corner);
  if (number < nodes_.size()) return number;
  nodes_.push_back({corner});
  ranges_.resize(2 * nodes_.size());
  seen_by_pass_.resize(2 * nodes_.size());
  seen_by_group_.resize(support::divide_up(seen_by_pass_.size(), passes_per_group));
  return number;
}

void CornerGraph::scan(const BitGrid& open, PassNumber pass, int range, CornerScan& scanner) {
  if (is_scanned(pass)) forget(pass);
  const Corner from = corner(corner_of(pass));
  const std::span<const Sighting> sightings = scanner.beyond(open, from, pass_of(pass), range);
  if (edges_.empty()) edges_.push_back(end_of_list);  // So that no list begins at 0.
  if (edges_.size() + sightings.size() >= std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
  const auto first = static_cast<std::uint32_t>(edges_.size());
  for (const Sighting& sighting : sightings) {
    const Spot to = sighting.corner.spot();
    edges_.push_back({distance(from.spot(), to), pass_number(add(sighting.corner), sighting.pass),
                      bearing_in(pass_of(pass), steepness(from.spot(), to))});
  }
  edges_.push_back(end_of_list);
  assert(std::ranges::is_sorted(std::span(edges_).subspan(first), {}, &Edge::bearing));

  Node& node = nodes_[corner_of(pass)];
  node.first_edge[pass % 2] = first;
  node.least_bearing[pass % 2] = scanner.was_cut_short() ? -any_bearing : edges_[first].bearing;
  ranges_[pass] = scanner.was_cut_short() ? range : CornerScan::any_range;
  seen_by_pass_[pass] = scanner.seen();
  seen_by_group_[pass / passes_per_group].add(scanner.seen());
}

void CornerGraph::freeze() {
  ranges_ = std::vector<int>();
  seen_by_pass_ = std::vector<SpotBox>();
  seen_by_group_ = std::vector<SpotBox>();
}

bool CornerGraph::forget(std::span<const CellRect> areas) {
  const std::size_t forgotten_before = forgotten_edges_;
  for (const CellRect area : areas) {
    const SpotBox edited = SpotBox::of(area);
    for (std::size_t group = 0; group < seen_by_group_.size(); ++group) {
      if (!seen_by_group_[group].touches(edited)) continue;
      const std::size_t end = std::min((group + 1) * passes_per_group, seen_by_pass_.size());
      for (std::size_t pass = group * passes_per_group; pass < end; ++pass)
        if (seen_by_pass_[pass].touches(edited)) forget(static_cast<PassNumber>(pass));
    }
  }
  const bool has_forgotten = forgotten_edges_ > forgotten_before;
  if (forgotten_edges_ > edges_.size() / 2 + nodes_.size()) drop_forgotten_edges();
  return has_forgotten;
}

void CornerGraph::drop_forgotten_edges() {
  std::vector<Edge> kept{end_of_list};
  kept.reserve(edges_.size() - forgotten_edges_);
  for (PassNumber pass = 0; pass < 2 * size(); ++pass) {
    if (!is_scanned(pass)) continue;
    const auto first = static_cast<std::uint32_t>(kept.size());
    for_each_taut_edge(pass, any_bearing, [&](const Edge& edge) { kept.push_back(edge); });
    kept.push_back(end_of_list);
    nodes_[corner_of(pass)].first_edge[pass % 2] = first;
  }
  edges_ = std::move(kept);
  forgotten_edges_ = 0;
}

void CornerGraph::forget(PassNumber pass) {
  ++forgotten_edges_;
  for_each_taut_edge(pass, any_bearing, [&](const Edge&) { ++forgotten_edges_; });
  Node& node = nodes_[corner_of(pass)];
  node.first_edge[pass % 2] = 0;
  node.least_bearing[pass % 2] = -any_bearing;
  ranges_[pass] = 0;
  seen_by_pass_[pass] = {};
}

std::size_t CornerGraph::bytes() const {
  return numbers_.bytes() + nodes_.capacity() * sizeof(Node) + edges_.capacity() * sizeof(Edge) +
         ranges_.capacity() * sizeof(int) + (seen_by_pass_.capacity() + seen_by_group_.capacity()) * sizeof(SpotBox);
}

}  // namespace fewest::grid
