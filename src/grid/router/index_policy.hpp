// Which index suits a map, and when it is worth building. Like policy.hpp, these are pure functions.
//
// In mazes and dense clutter a subgoal sees few others, and a hierarchy over them is small and
// answers fastest. On open ground a subgoal sees dozens, and the hierarchy would be slower than no
// index; there, landmarks steer the jump search nearly straight to the goal.
#pragma once

#include <cstdint>

#include "grid/router/policy.hpp"

namespace fewest::grid {

struct MapFacts {
  double cells = 0;
  double open_cells = 0;
  double subgoals = 0;
  double edges_per_subgoal = 0;
  double islands = 0;  // Walls that a route can pass on either side.
};

struct IndexPlan {
  IndexKind kind = IndexKind::landmarks;
  double seconds = 0;      // To build it, roughly.
  double share_saved = 0;  // Of a query's time.
};

IndexPlan plan_index(const MapFacts& facts, const Thresholds& thresholds);

// The searches that an index would have made faster, since the last edit.
struct SearchHistory {
  std::uint64_t searches = 0;
  double seconds = 0;
};

// What the caller has said of the queries to come.
struct Forecast {
  std::uint64_t queries = 0;
  bool is_complete = false;  // If not, more may follow those.
};

// Measuring a map's facts has a price too, so the first question comes before there is a plan.
bool is_worth_planning(const SearchHistory& history, Forecast forecast, std::size_t cells,
                       const Thresholds& thresholds);
bool is_worth_building(const SearchHistory& history, Forecast forecast, const IndexPlan& plan, double seconds_left);

}  // namespace fewest::grid
