// A query on the prepared index.
//
// A shortest route climbs the hierarchy from each end. Arcs lead only to higher numbers, so taking
// the reached nodes in order of number settles them with no priority queue: a bit set gives the
// order.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/ground.hpp"
#include "grid/hierarchy.hpp"

namespace fewest::grid {

class HierarchySearch {
 public:
  // Empty if there is no route, or if the meter stopped.
  Waypoints route(const Hierarchy& index, const Ground& ground, std::span<const Cell> starts,
                  std::span<const Cell> goals, fewest::detail::Meter& meter);

 private:
  struct Label {
    Length distance = unreached;
    std::uint32_t predecessor = 0;  // Itself, if it is linked to the end.
    std::uint32_t shortcut = 0;     // Of the arc from there.
  };

  // One end's search.
  struct Climb {
    std::vector<Label> labels;
    std::vector<std::uint32_t> reached;
  };

  struct Meeting {
    Length length = unreached;
    std::uint32_t node = 0;
  };

  struct Leg {
    std::uint32_t to, shortcut;
  };

  Waypoints between(const Hierarchy& index, const Ground& ground, Cell start, Cell goal, fewest::detail::Meter& meter);
  void reset(const Hierarchy& index);
  void climb(const Hierarchy& index, Cell end, Climb& side, const Climb& other, Meeting& meeting, Stats& stats);
  Waypoints unpack(const Hierarchy& index, Cell start, std::uint32_t meeting, Cell goal);

  Climb forward_, backward_;
  std::vector<std::uint64_t> due_;        // A bit for each node that is reached but not settled.
  std::vector<std::uint64_t> due_words_;  // A bit for each word of those that is not zero.
  std::vector<Cell> linked_;
  std::vector<Leg> legs_;
};

}  // namespace fewest::grid
