// A query on a contraction hierarchy: an upward search from each end.
//
// A shortest route goes up the hierarchy and then down. Arcs lead only to higher numbers, so taking
// the reached nodes in order of number settles them with no priority queue: a bit set gives the
// order.
#pragma once

#include <cstdint>
#include <vector>

#include "grid/hierarchy/edge_walker.hpp"
#include "grid/hierarchy/hierarchy.hpp"

namespace fewest::grid {

class HierarchySearch {
 public:
  // Empty if there is no route. The cells must be open on the map that the index was built for.
  Waypoints route(const Hierarchy& index, Cell start, Cell goal, Stats& stats);

 private:
  struct Label {
    Length distance = unreached;
    std::uint32_t predecessor = 0;  // Itself, if it has an edge to the end.
    std::uint32_t shortcut = 0;     // Of the arc from there.
  };

  // One end's search.
  struct UpwardSearch {
    std::vector<Label> labels;
    std::vector<std::uint32_t> reached;
  };

  // The node that both searches reached with the least sum of distances.
  struct Meeting {
    Length length = unreached;
    std::uint32_t node = 0;
  };

  // An arc on the route: the node that it leads to, and the shortcut that it is, if it is one.
  struct Leg {
    std::uint32_t to, shortcut;
  };

  void reset(const Hierarchy& index);
  void search_upwards(const Hierarchy& index, Cell end, UpwardSearch& side, const UpwardSearch& other, Meeting& meeting,
                      Stats& stats);
  Waypoints unpack(const Hierarchy& index, Cell start, std::uint32_t meeting, Cell goal);

  UpwardSearch forward_, backward_;
  std::vector<std::uint64_t> pending_;        // A bit for each node that is reached but not settled.
  std::vector<std::uint64_t> pending_words_;  // A bit for each word of those that is not zero.
  std::vector<Cell> neighbours_, turns_;
  std::vector<Leg> legs_;
  EdgeWalker walker_;
};

}  // namespace fewest::grid
