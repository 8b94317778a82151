// Which index suits a map, and when it is worth building. Like policy.hpp, these are pure functions.
//
//   weights                   landmarks
//   scattered obstacles       landmarks, because labels would take minutes to build
//   any other map             hub labels
//
// In mazes and dense clutter a subgoal sees few others, and a hierarchy comes first: it is far smaller
// than the labels, and is ready sooner. On open ground it would be slower than no index.
#pragma once

#include <cstdint>

#include "grid/router/policy.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

struct MapFacts {
  double cells = 0;
  double open_cells = 0;
  double subgoals = 0;
  double edges_per_subgoal = 0;
  double islands = 0;  // Walls that a route can pass on either side.
};

// A piece of preparing, after which searches are faster.
struct Investment {
  double price = 0;        // In Work, roughly.
  double share_saved = 0;  // Of the work of a search before it.

  [[nodiscard]] Investment times(double factor) const { return {price * factor, share_saved}; }
};

struct HubPlan {
  bool is_hopeless = false;
  bool hierarchy_helps = false;
  Investment first{};   // As far as the first index that helps.
  Investment labels{};  // From a hierarchy that helps.

  // An end without a label merges many on open ground. Past this share of such cells, jumping is quicker.
  double most_unlabelled = 1;
};

HubPlan plan_hubs(const MapFacts& facts, const Thresholds& thresholds);

// Finding a map's facts has a price too, so this question comes before there is a plan.
Investment plan_survey(std::size_t cells);

// Landmarks come in stages, each of which doubles the tables.
std::size_t next_number_of_tables(std::size_t tables);
Investment plan_landmarks(std::size_t tables, Work price_of_a_table);

// The searches that a better index would have made faster.
struct SearchHistory {
  std::uint64_t searches = 0;
  Work work = 0;
};

// What the caller has said of the queries to come.
struct Forecast {
  std::uint64_t queries = 0;
  bool is_complete = false;  // If not, more may follow those.
};

bool repays(const Investment& investment, const SearchHistory& history, Forecast forecast,
            const Thresholds& thresholds);

// How much preparing may be done at once on behalf of so many queries, after so much searching.
Work allowance_for(std::uint64_t queries, Work searched);

}  // namespace fewest::grid
