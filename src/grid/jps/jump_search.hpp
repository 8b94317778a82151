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
#include "grid/astar/goal_box.hpp"
#include "grid/jps/jump_graph.hpp"
#include "grid/outcome.hpp"

namespace fewest::grid {

class JumpSearch {
 public:
  void begin(const JumpView& view, std::span<const Cell> starts, std::span<const Cell> goals, Meter& meter);

  // It gives up if weights make the route JumpView::too_long.
  Outcome advance(const JumpView& view, Meter& meter);

  // Of a finished search. Empty if there is no route.
  Waypoints route(const JumpView& view);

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

  // Turns a distance and a cell into a bucket of the queue.
  struct Scale {
    GoalBox goals;
    Lengths least;
    int shift;

    [[nodiscard]] Length estimate(Cell cell) const { return least.of(goals.steps_from(cell)); }
  };

  void reach(const Scale& scale, const JumpGraph::Jump& jump, Length distance, std::uint32_t predecessor);
  void try_goals(const JumpView& view, std::uint32_t point);

  JumpGraph graph_;
  BucketQueue<Waiting> queue_;
  std::vector<std::uint32_t> reached_;  // The points whose distance the next search must clear.
  std::vector<Goal> goals_;
  std::optional<Scale> scale_;
  Finish finish_;
  std::size_t charged_bytes_ = 0;
};

}  // namespace fewest::grid
