#include "grid/index/index_policy.hpp"

#include <algorithm>
#include <cmath>

#include "grid/landmarks/landmarks.hpp"

namespace fewest::grid {
namespace {

constexpr std::uint64_t least_sample = 3;  // Fewer searches say nothing of those to come.

// The work that searching is expected to take from now on. This is the rent-or-buy problem: where
// nobody has said how many queries will come, expect as many again as there have been.
double work_ahead(const SearchHistory& history, Forecast forecast) {
  if (history.searches < least_sample) return 0;
  const auto searches = static_cast<double>(history.searches);
  const auto work = static_cast<double>(history.work);
  const double announced = work / searches * static_cast<double>(forecast.queries);
  const double expected = forecast.is_complete ? announced : std::max(announced, work);
  const double doubt = 1 + 1 / searches;  // A few searches are a poor sample.
  return expected / doubt;
}

}  // namespace

HubPlan plan_hubs(const MapFacts& facts, const Thresholds& thresholds) {
  // The prices are fitted to game maps, street maps and mazes. Only their rough size matters.
  constexpr double per_subgoal = 800;
  constexpr double per_island = 1000;  // Times the cube of a subgoal's edges: islands make the shortcuts.
  constexpr double per_label_of_a_subgoal = 6000;
  constexpr double per_edge_of_a_cell = 350;

  // The measured shares of a search's work that each index saves.
  constexpr double saved_by_a_hierarchy = 0.75;
  constexpr double saved_in_a_narrow_maze = 0.95;
  constexpr double subgoals_per_cell_of_a_narrow_maze = 0.03;
  constexpr double saved_by_labels = 0.8;
  constexpr double saved_by_labels_after_a_hierarchy = 0.6;

  const double edges = facts.edges_per_subgoal;
  const double contracting = facts.subgoals * per_subgoal + facts.islands * edges * edges * edges * per_island;
  const double labelling = facts.subgoals * per_label_of_a_subgoal + facts.open_cells * edges * per_edge_of_a_cell;
  if (facts.islands > thresholds.most_islands_for_hubs && edges >= thresholds.most_edges_for_a_hierarchy &&
      facts.islands > facts.cells * thresholds.most_islands_per_cell_for_hubs)
    return {.is_hopeless = true};
  if (edges >= thresholds.most_edges_for_a_hierarchy) {
    constexpr double subgoals_per_edge = 400;  // On a map with so many, a jump search takes as long as two merges.
    return {.first = {contracting + labelling, saved_by_labels},
            .most_unlabelled = facts.subgoals / (edges * subgoals_per_edge + 1)};
  }
  const bool is_narrow_maze = facts.subgoals > facts.cells * subgoals_per_cell_of_a_narrow_maze;
  return {.hierarchy_helps = true,
          .first = {contracting, is_narrow_maze ? saved_in_a_narrow_maze : saved_by_a_hierarchy},
          .labels = {labelling, saved_by_labels_after_a_hierarchy}};
}

Investment plan_survey(std::size_t cells) {
  constexpr double least_price_per_cell = 10;  // No index is built faster.
  return {least_price_per_cell * static_cast<double>(cells), 1};
}

std::size_t next_number_of_tables(std::size_t tables) {
  return std::clamp(2 * tables, LandmarkTables::least, LandmarkTables::most);
}

Investment plan_landmarks(std::size_t tables, Work price_of_a_table) {
  constexpr double saved_by_the_first_stage = 0.6;
  constexpr double saved_by_a_later_stage = 0.3;
  return {static_cast<double>((next_number_of_tables(tables) - tables) * price_of_a_table),
          tables == 0 ? saved_by_the_first_stage : saved_by_a_later_stage};
}

bool repays(const Investment& investment, const SearchHistory& history, Forecast forecast,
            const Thresholds& thresholds) {
  return history.searches >= least_sample &&
         work_ahead(history, forecast) * investment.share_saved >= investment.price * thresholds.index_price_factor;
}

// Preparing keeps pace with searching, so that neither is more than half of the time, but within these bounds.
Work allowance_for(std::uint64_t queries, Work searched) {
  constexpr Work least_per_query = 100'000;
  constexpr Work most_per_query = 500'000;
  queries = std::min(queries, unlimited_work / most_per_query - 1);
  return queries > 1 ? queries * most_per_query : std::clamp(searched, least_per_query, most_per_query);
}

}  // namespace fewest::grid
