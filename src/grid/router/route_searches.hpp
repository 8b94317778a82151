// The tuned searches for a route, behind one pair of calls. One is under way at a time, and each keeps
// its scratch memory for the next query.
#pragma once

#include <span>

#include "grid/astar/bucket_astar.hpp"
#include "grid/bfs/two_bit_bfs.hpp"
#include "grid/costs/cost_route.hpp"
#include "grid/jps/jump_search.hpp"
#include "grid/landmarks/landmark_bounds.hpp"
#include "grid/router/shared_cache.hpp"
#include "grid/sweep/tile_sweep.hpp"

namespace fewest::grid {

class RouteSearches {
 public:
  struct Problem {
    const GridView& view;
    SharedCache& cache;
    std::span<const Cell> starts, goals;  // All are open.
  };

  // The landmarks are for Search::cost_sweep_with_landmarks. It begins nothing if the meter stops its set-up.
  void begin(Search search, const Problem& problem, const Landmarks* landmarks, Meter& meter);

  // Bucket A*, which gives up after this many expansions.
  void begin_probe(const Problem& problem, std::size_t expansions);

  // A cost sweep that does not give up for being slow.
  void begin_lasting(const Problem& problem, const Landmarks* landmarks, Meter& meter);

  Outcome advance(const Problem& problem, Meter& meter);
  Waypoints route(const Problem& problem);  // Of a finished search. Empty if there is none.

  [[nodiscard]] Search search() const { return search_; }

  // What to begin in place of a search that gave up, other than a probe.
  Search hand_over(Meter& meter);

  // Only a cost sweep can go on after an edit. The problem's goals may be others than before.
  [[nodiscard]] bool can_follow_edits() const {
    return search_ == Search::cost_sweep || search_ == Search::cost_sweep_with_landmarks;
  }
  void follow(const Problem& problem, const Changes& changes, const Landmarks* landmarks, Meter& meter);

  void forget_jumps() { jumps_.forget(); }  // To be called when the map has changed.

 private:
  [[nodiscard]] JumpView jump_view(const Problem& problem) const;
  CostRoute::Target target_of(const Problem& problem, const Landmarks* landmarks);

  Search search_ = Search::jps;
  std::size_t held_before_ = 0;  // By the meter, when the search began.
  const JumpLines* lines_ = nullptr;
  const Patches* patches_ = nullptr;

  TileSweep sweep_;
  TwoBitBfs two_bit_bfs_;
  CostRoute cost_sweep_;
  BucketAStar astar_;
  JumpSearch jumps_;
  LandmarkBounds bounds_;
};

}  // namespace fewest::grid
