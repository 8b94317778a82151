#include "grid/router/policy.hpp"

#include <algorithm>

#include "grid/jps/jump_graph.hpp"

namespace fewest::grid {
namespace {

bool has_few_goals(const QueryFacts& facts, const Thresholds& thresholds) {
  return facts.goals <= thresholds.most_goals_for_jumps;
}

bool is_near_on_a_large_map(const QueryFacts& facts, const Thresholds& thresholds) {
  return facts.cells >= thresholds.large_map &&
         facts.steps_apart * thresholds.probe_expansions_per_step < facts.cells / thresholds.cells_per_probe_expansion;
}

// Ground that is lighter than usual weakens the estimate, which landmarks then better.
bool can_jump_round_patches(const QueryFacts& facts, const Thresholds& thresholds) {
  constexpr double least_lightness = 1.0 / 64;  // Below this, lengths would be too coarse for the lightest steps.
  return needs_patches(facts, thresholds) && facts.patches.lightness >= (facts.has_landmarks ? 1 : least_lightness) &&
         are_few(facts.patches.near_cells, facts.cells, thresholds);
}

bool would_jump(const QueryFacts& facts, const Thresholds& thresholds) {
  if (facts.has_weights) return can_jump_round_patches(facts, thresholds);
  if (!has_few_goals(facts, thresholds) || !facts.has_landmarks) return has_few_goals(facts, thresholds);
  const auto apart = static_cast<double>(facts.steps_apart);
  const double jump_points =
      apart * apart * static_cast<double>(facts.clutter.jump_points) / static_cast<double>(facts.cells);
  return facts.cells < thresholds.huge_map &&
         jump_points < thresholds.jump_points_worth_landmarks + apart * thresholds.jump_points_per_step;
}

// The search for a query that jump points do not serve.
Search without_jumps(const QueryFacts& facts, const Thresholds& thresholds) {
  if (facts.has_landmarks && has_few_goals(facts, thresholds)) return Search::cost_sweep_with_landmarks;
  if (facts.has_weights || facts.has_diagonals) return Search::cost_sweep;
  return facts.cells < thresholds.huge_map ? Search::sweep : Search::two_bit_bfs;
}

}  // namespace

std::string_view name_of(Search search) {
  switch (search) {
    case Search::labels: return "labels";
    case Search::hierarchy: return "hierarchy";
    case Search::jps: return "jps";
    case Search::jps_with_patches: return "jps+patches";
    case Search::cost_sweep: return "cost-sweep";
    case Search::cost_sweep_with_landmarks: return "cost-sweep+landmarks";
    case Search::bucket_astar: return "astar";
    case Search::sweep: return "sweep";
    case Search::two_bit_bfs: return "bfs";
  }
  return {};
}

std::string_view name_of(IndexKind kind) {
  switch (kind) {
    case IndexKind::none: return "none";
    case IndexKind::labels: return "labels";
    case IndexKind::hierarchy: return "hierarchy";
    case IndexKind::landmarks: return "landmarks";
    case IndexKind::corner_labels: return "corner-labels";
    case IndexKind::corner_graph: return "corner-graph";
  }
  return {};
}

// These are as measured.
Work work_of_an_expansion(Search search) {
  switch (search) {
    case Search::labels: return 500;
    case Search::hierarchy: return 200;
    case Search::jps: return work_of_a_jump_point;
    case Search::jps_with_patches: return 3 * work_of_a_jump_point;
    case Search::cost_sweep:
    case Search::cost_sweep_with_landmarks: return work_of_a_tile;
    case Search::bucket_astar: return 40;
    case Search::sweep: return 200;
    case Search::two_bit_bfs: return 4;
  }
  return 0;
}

Work work_of(Search search, const Stats& stats) {
  constexpr Work work_of_a_query = 1000;  // Of beginning and ending it.
  return work_of_a_query + stats.expanded * work_of_an_expansion(search);
}

double likely_work_of_a_field(std::size_t cells, bool has_weights, bool has_diagonals) {
  constexpr std::size_t cells_per_turn = 150;  // Either sweep visits a tile of 225 cells about one and a half times.
  const bool counts_steps = choose_field_search(has_weights, has_diagonals) == FieldSearch::sweep;
  return static_cast<double>(
      work_of(counts_steps ? Search::sweep : Search::cost_sweep, {.expanded = cells / cells_per_turn}));
}

bool are_few(std::size_t cells_near_patches, std::size_t cells, const Thresholds& thresholds) {
  return cells_near_patches * thresholds.cells_per_cell_near_a_patch <= cells;
}

bool can_use_index(const QueryFacts& facts, const Thresholds& thresholds) { return has_few_goals(facts, thresholds); }

bool hubs_serve(IndexKind kind, const QueryFacts& facts, const Thresholds& thresholds) {
  const std::uint64_t pairs = std::uint64_t{facts.starts} * facts.goals;
  return pairs <=
         (kind == IndexKind::labels ? thresholds.most_pairs_for_labels : thresholds.most_pairs_for_a_hierarchy);
}

std::size_t probe_expansions(const QueryFacts& facts, const Thresholds& thresholds) {
  if (facts.has_weights || !would_jump(facts, thresholds) || !is_near_on_a_large_map(facts, thresholds)) return 0;
  return std::min(facts.cells / thresholds.cells_per_probe_expansion, thresholds.most_probe_expansions);
}

bool needs_patches(const QueryFacts& facts, const Thresholds& thresholds) {
  return facts.has_weights && has_few_goals(facts, thresholds) && !is_near_on_a_large_map(facts, thresholds);
}

bool needs_clutter(const QueryFacts& facts, const Thresholds& thresholds) {
  return (facts.cells >= thresholds.huge_map || facts.has_landmarks) && would_jump(facts, thresholds);
}

Search choose_search(const QueryFacts& facts, const Thresholds& thresholds) {
  if (!would_jump(facts, thresholds)) return without_jumps(facts, thresholds);
  const Search jumps = facts.has_weights ? Search::jps_with_patches : Search::jps;
  if (facts.cells < thresholds.huge_map) return jumps;

  const double bytes_per_cell =
      static_cast<double>(facts.clutter.jump_points) * JumpGraph::bytes_per_point / static_cast<double>(facts.cells);
  if (facts.has_weights)
    return bytes_per_cell > thresholds.bytes_per_cell_of_astar ? without_jumps(facts, thresholds) : jumps;

  // A maze of one-cell corridors has no diagonal step, whatever its rules allow.
  if (facts.clutter.has_diagonal_step)
    return bytes_per_cell > thresholds.bytes_per_cell_of_astar ? Search::bucket_astar : jumps;
  return bytes_per_cell > thresholds.bytes_per_cell_of_two_bit_bfs ? Search::two_bit_bfs : jumps;
}

bool index_would_help(Search search, std::size_t goals, const Thresholds& thresholds) {
  return goals <= thresholds.most_goals_for_jumps && search != Search::labels && search != Search::jps_with_patches;
}

bool must_outlast_edits(int searches_lost, const Thresholds& thresholds) {
  return searches_lost >= thresholds.most_searches_lost_to_edits;
}

Work allowance_for_a_repair(Work work_of_the_flood, const Thresholds& thresholds) {
  constexpr Work least = 4 * work_of_a_tile;  // Enough to look round a small edit.
  return least + static_cast<Work>(static_cast<double>(work_of_the_flood) * thresholds.share_of_a_flood_for_a_repair);
}

FieldSearch choose_field_search(bool has_weights, bool has_diagonals) {
  return has_weights || has_diagonals ? FieldSearch::cost_sweep : FieldSearch::sweep;
}

}  // namespace fewest::grid
