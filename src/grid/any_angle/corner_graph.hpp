// The tangent graph of a map: its corners, joined wherever a straight line grazes both. It is the part of the
// visibility graph that taut routes use.
//
// A pass's edges are found when a search first needs them, and kept until an edit touches what their scan saw.
// They are in the order of their bearings, so the taut ways on from any arrival are the first few.
// A corner takes about 110 bytes, and an edge 16.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "grid/any_angle/corner_numbers.hpp"
#include "grid/any_angle/corner_scan.hpp"
#include "platform/compiler.hpp"

namespace fewest::grid {

class CornerGraph {
 public:
  struct Edge {
    double length;
    PassNumber to;
    Bearing bearing;  // In the pass that it leaves. A list ends with an edge whose bearing is infinite.

    [[nodiscard]] Bearing arrival() const { return bearing_in(pass_of(to), std::abs(bearing)); }
  };

  struct Node {
    Corner corner;
    std::array<std::uint32_t, 2> first_edge{};  // By pass; 0 until it has been scanned.
    // That of the first edge. A route that comes at a lesser one can only end here.
    std::array<Bearing, 2> least_bearing{-any_bearing, -any_bearing};
  };

  static constexpr Bearing any_bearing = 2;  // Greater than that of any direction.

  CornerGraph() = default;

  // A frozen graph, from the nodes() and edges() of another.
  CornerGraph(std::span<const Node> nodes, std::span<const Edge> edges);

  std::uint32_t add(Corner corner);
  void scan(const BitGrid& open, PassNumber pass, int range, CornerScan& scanner);
  void freeze();  // For a graph that is whole. It can then no longer grow or follow edits.

  // Forgets the edges that edits in these areas may have changed. Corners keep their numbers. False if there
  // were none.
  bool forget(std::span<const CellRect> areas);

  [[nodiscard]] bool is_scanned(PassNumber pass) const { return nodes_[corner_of(pass)].first_edge[pass % 2] != 0; }
  // The range of its scan: 0 if there was none, and CornerScan::any_range if it was not cut short. Not once frozen.
  [[nodiscard]] int range_of(PassNumber pass) const { return ranges_[pass]; }
  [[nodiscard]] bool leads_on(PassNumber pass, Bearing arrival) const {
    return nodes_[corner_of(pass)].least_bearing[pass % 2] <= arrival;
  }

  void prefetch_edges(PassNumber pass) const {
    platform::prefetch(edges_.data() + nodes_[corner_of(pass)].first_edge[pass % 2]);
  }

  // Calls `visit(edge)` for each edge of a scanned pass that is taut after this arrival.
  void for_each_taut_edge(PassNumber pass, Bearing arrival, auto visit) const {
    assert(is_scanned(pass));
    for (const Edge* edge = &edges_[nodes_[corner_of(pass)].first_edge[pass % 2]]; edge->bearing <= arrival; ++edge)
      visit(*edge);
  }

  [[nodiscard]] Corner corner(std::uint32_t number) const { return nodes_[number].corner; }
  [[nodiscard]] std::uint32_t size() const { return numbers_.size(); }
  [[nodiscard]] const CornerNumbers& numbers() const { return numbers_; }
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] std::span<const Edge> edges() const { return edges_; }

  [[nodiscard]] std::size_t bytes() const;  // With the room that it can grow into.
  [[nodiscard]] std::size_t bytes_in_use() const {
    return numbers_.bytes() + nodes().size_bytes() + edges().size_bytes();
  }

 private:
  // Corners that were met together lie together, so one box round a group's scans spares looking at most of them.
  static constexpr std::size_t passes_per_group = 64;

  void forget(PassNumber pass);
  void drop_forgotten_edges();

  CornerNumbers numbers_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<int> ranges_;  // By pass.
  std::vector<SpotBox> seen_by_pass_, seen_by_group_;
  std::size_t forgotten_edges_ = 0;
};

}  // namespace fewest::grid
