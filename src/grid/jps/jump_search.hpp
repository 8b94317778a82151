// A* on jump points, for maps without weights or with a few patches of them.
//
// Jumps know nothing of the goal, so that they can be kept. Instead each point that is expanded
// asks whether its canonical route to a goal is clear, which the goal's four lines of sight nearly
// always settle at once.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/astar/bucket_queue.hpp"
#include "grid/jps/jump_graph.hpp"

namespace fewest::grid {

class JumpSearch {
 public:
  // Empty if there is no route, or if the meter stopped. Nothing if weights make it JumpView::too_long.
  std::optional<Waypoints> route(const JumpView& view, std::span<const Cell> starts, std::span<const Cell> goals,
                                 Meter& meter);

  // Drops the jumps that have been found. To be called when the map has changed.
  void forget();

 private:
  struct Goal {
    Cell cell;
    std::array<int, 4> sight;  // In each straight direction: see sight_from().
  };

  struct Waiting {
    Length distance;
    std::uint32_t point;
  };

  // The shortest whole route so far: to a point, and from there straight to a goal.
  struct Finish {
    Length length = unreached;
    std::uint32_t point = 0;
    Cell goal;
  };

  void reset(const JumpView& view, std::span<const Cell> goals, Meter& meter);
  void try_goals(const JumpView& view, std::uint32_t point, Finish& finish);
  Waypoints trace(const JumpView& view, const Finish& finish);

  JumpGraph graph_;
  BucketQueue<Waiting> queue_;
  std::vector<std::uint32_t> reached_;  // The points whose distance the next search must clear.
  std::vector<Goal> goals_;
};

}  // namespace fewest::grid
