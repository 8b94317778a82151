#include "grid/router/policy.hpp"

#include <algorithm>

#include "grid/jps/jump_graph.hpp"

namespace fewest::grid {
namespace {

bool can_jump(const QueryFacts& facts, const Thresholds& thresholds) {
  return !facts.has_weights && facts.goals <= thresholds.most_goals_for_jumps;
}

bool hierarchy_serves(const QueryFacts& facts, const Thresholds& thresholds) {
  return facts.index == IndexKind::hierarchy &&
         std::uint64_t{facts.starts} * facts.goals <= thresholds.most_pairs_for_a_hierarchy;
}

// The search for a query that jump points cannot serve.
Search cell_by_cell(const QueryFacts& facts, const Thresholds& thresholds) {
  if (facts.has_weights || facts.has_diagonals) return Search::bucket_astar;
  return facts.cells < thresholds.huge_map ? Search::sweep : Search::two_bit_bfs;
}

}  // namespace

std::string_view name_of(Search search) {
  switch (search) {
    case Search::hierarchy: return "hierarchy";
    case Search::jps: return "jps";
    case Search::jps_with_landmarks: return "jps+landmarks";
    case Search::bucket_astar: return "astar";
    case Search::sweep: return "sweep";
    case Search::two_bit_bfs: return "bfs";
  }
  return {};
}

bool can_use_index(const QueryFacts& facts, const Thresholds& thresholds) { return can_jump(facts, thresholds); }

std::size_t probe_expansions(const QueryFacts& facts, const Thresholds& thresholds) {
  if (!can_jump(facts, thresholds) || hierarchy_serves(facts, thresholds) || facts.cells < thresholds.large_map)
    return 0;
  const std::size_t allowed = facts.cells / thresholds.cells_per_probe_expansion;
  const std::size_t likely = facts.steps_apart * thresholds.probe_expansions_per_step;
  return likely < allowed ? std::min(allowed, thresholds.most_probe_expansions) : 0;
}

bool needs_clutter(const QueryFacts& facts, const Thresholds& thresholds) {
  return can_jump(facts, thresholds) && !hierarchy_serves(facts, thresholds) && facts.index != IndexKind::landmarks &&
         facts.cells >= thresholds.huge_map;
}

Search choose_search(const QueryFacts& facts, const Thresholds& thresholds) {
  if (!can_jump(facts, thresholds)) return cell_by_cell(facts, thresholds);
  if (hierarchy_serves(facts, thresholds)) return Search::hierarchy;
  if (facts.index == IndexKind::landmarks) return Search::jps_with_landmarks;
  if (!needs_clutter(facts, thresholds)) return Search::jps;

  // A maze of one-cell corridors has no diagonal step, whatever its rules allow.
  const double bytes_per_cell =
      static_cast<double>(facts.clutter.jump_points) * JumpGraph::bytes_per_point / static_cast<double>(facts.cells);
  if (facts.clutter.has_diagonal_step)
    return bytes_per_cell > thresholds.bytes_per_cell_of_astar ? Search::bucket_astar : Search::jps;
  return bytes_per_cell > thresholds.bytes_per_cell_of_two_bit_bfs ? Search::two_bit_bfs : Search::jps;
}

FieldSearch choose_field_search(bool has_weights, bool has_diagonals) {
  return has_weights || has_diagonals ? FieldSearch::dijkstra : FieldSearch::sweep;
}

}  // namespace fewest::grid
