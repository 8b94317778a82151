#include "grid/router/index_policy.hpp"

#include <algorithm>

namespace fewest::grid {
namespace {

constexpr std::uint64_t least_sample = 3;  // Fewer searches say nothing of those to come.

// The time that searching without an index is expected to take from now on. This is the rent-or-buy
// problem: where nobody has said how many queries will come, expect as many again as there have been.
double seconds_ahead(const SearchHistory& history, Forecast forecast) {
  if (history.searches < least_sample) return 0;
  const auto searches = static_cast<double>(history.searches);

  // The first searches also find the jumps, so later ones take only this share of their time. The
  // curve is fitted to game maps: about a half after three searches, and nearly all after a hundred.
  const double warm_share = (searches + 6) / (searches + 16);
  const double announced = history.seconds / searches * warm_share * static_cast<double>(forecast.queries);
  const double expected = forecast.is_complete ? announced : std::max(announced, history.seconds);
  const double doubt = 1 + 1 / searches;  // A few searches are a poor sample.
  return expected / doubt;
}

}  // namespace

IndexPlan plan_index(const MapFacts& facts, const Thresholds& thresholds) {
  // Times to build, in seconds, as measured on one machine. Only their rough size matters.
  constexpr double hierarchy_per_cell = 4e-9;
  constexpr double hierarchy_per_subgoal = 0.8e-6;
  constexpr double hierarchy_per_island = 1e-6;  // Times the cube of a subgoal's edges: islands make the shortcuts.
  constexpr double most_hierarchy_per_cell = 1.4e-6;
  constexpr double landmarks_per_open_cell = 0.6e-6;

  // The measured shares of a query's time that each index saves.
  constexpr double saved_by_landmarks = 0.45;
  constexpr double saved_by_a_hierarchy = 0.75;
  constexpr double saved_in_a_narrow_maze = 0.97;
  constexpr double subgoals_per_cell_of_a_narrow_maze = 0.03;

  const double edges = facts.edges_per_subgoal;
  const double contracting = facts.cells * hierarchy_per_cell + facts.subgoals * hierarchy_per_subgoal +
                             facts.islands * edges * edges * edges * hierarchy_per_island;
  if (edges >= thresholds.most_edges_for_a_hierarchy || contracting >= facts.cells * most_hierarchy_per_cell)
    return {IndexKind::landmarks, facts.open_cells * landmarks_per_open_cell * thresholds.index_price_factor,
            saved_by_landmarks};
  const bool is_narrow_maze = facts.subgoals > facts.cells * subgoals_per_cell_of_a_narrow_maze;
  return {IndexKind::hierarchy, contracting * thresholds.index_price_factor,
          is_narrow_maze ? saved_in_a_narrow_maze : saved_by_a_hierarchy};
}

bool is_worth_planning(const SearchHistory& history, Forecast forecast, std::size_t cells,
                       const Thresholds& thresholds) {
  constexpr double least_seconds_per_cell = 1e-8;  // No index is built faster.
  const double least_price = least_seconds_per_cell * static_cast<double>(cells) * thresholds.index_price_factor;
  return history.searches >= least_sample && seconds_ahead(history, forecast) >= least_price;
}

bool is_worth_building(const SearchHistory& history, Forecast forecast, const IndexPlan& plan, double seconds_left) {
  constexpr double trial_share = 0.05;  // So much of the price goes on learning what searches cost.
  constexpr double safety = 2;          // The query that builds the index must still have time for its own answer.
  const bool is_sampled = history.seconds >= plan.seconds * trial_share;
  const bool repays = seconds_ahead(history, forecast) * plan.share_saved >= plan.seconds;
  return is_sampled && repays && plan.seconds * safety <= seconds_left;
}

}  // namespace fewest::grid
