// Which search answers a query. Every function here is pure: it decides from facts that the caller
// has measured, and from thresholds that a test can lower to reach each branch on a small map.
// All the searches are exact, so a poor choice costs only time or memory.
//
//   hubs that still serve         their labels or their hierarchy
//   many goals                    the cost sweep; or the step sweep, without weights and diagonals
//   near ends on a large map      first a bounded probe by bucket A*
//   one weight but for patches    jump points, which go cell by cell in the patches
//   landmarks                     the cost sweep, steered by them, unless jumps would be few
//   weights                       the cost sweep
//   a huge and cluttered map      two-bit breadth-first search or bucket A*, where jump points would not fit
//   otherwise                     jump points
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <fewest/search/result.hpp>

#include "grid/work.hpp"

namespace fewest::grid {

struct Thresholds {
  // Each expansion of a jump point tries every goal, and each goal has its own bounds from the landmarks.
  std::size_t most_goals_for_jumps = 8;

  // Hubs answer one pair of ends at a time.
  std::size_t most_pairs_for_a_hierarchy = 16;
  std::size_t most_pairs_for_labels = 256;

  // From this many cells on, one long jump or setting up for jumps takes longer than a short search
  // cell by cell. A probe may spend as long as that jump would, and is tried if it is likely to arrive.
  std::size_t large_map = std::size_t{1} << 20;
  std::size_t cells_per_probe_expansion = 2048;
  std::size_t probe_expansions_per_step = 8;
  std::size_t most_probe_expansions = 16384;

  // From this many cells on, memory matters more than speed. Jump points are used only if they take
  // no more bytes a cell than the search that would replace them.
  std::size_t huge_map = std::size_t{4} << 20;
  double bytes_per_cell_of_astar = 9;
  double bytes_per_cell_of_two_bit_bfs = 0.25;

  // A cell in or beside a patch costs a jump search as much as this many cost the cost sweep.
  std::size_t cells_per_cell_near_a_patch = 32;

  // Among scattered obstacles a jump search reaches the jump points in a share of the square on its ends, and
  // landmarks go nearly straight. They win once that square holds this many, and this many more for each step.
  double jump_points_worth_landmarks = 2800;
  double jump_points_per_step = 28;

  // Where a subgoal has more edges, as on open ground, a hierarchy is slower than no index.
  double most_edges_for_a_hierarchy = 4;

  // With that many edges and more islands than both of these, contracting would take minutes.
  double most_islands_for_hubs = 2000;
  double most_islands_per_cell_for_hubs = 0.015;

  // What building an index is taken to cost, as a multiple of the prices in index_policy.cpp.
  double index_price_factor = 1;

  // A job that has had to begin again this often takes the cost sweep, which is slower but goes on after an edit.
  int most_searches_lost_to_edits = 2;

  // A repair goes cell by cell, so where an edit changes much of a field a fresh flood is quicker.
  double share_of_a_flood_for_a_repair = 0.5;
};

enum class Search : std::uint8_t {
  labels,
  hierarchy,
  jps,
  jps_with_patches,
  cost_sweep,
  cost_sweep_with_landmarks,
  bucket_astar,
  sweep,
  two_bit_bfs,
};
enum class FieldSearch : std::uint8_t { sweep, cost_sweep };

// Index files store these numbers. The last two are for any-angle routes.
enum class IndexKind : std::uint8_t { none, labels, hierarchy, landmarks, corner_labels, corner_graph };

std::string_view name_of(Search search);   // What Route::algorithm calls it.
std::string_view name_of(IndexKind kind);  // What Index::kind() calls it.

// The work of a search that ended with these statistics.
Work work_of(Search search, const Stats& stats);
Work work_of_an_expansion(Search search);

// The work of a whole field on a map with few walls.
double likely_work_of_a_field(std::size_t cells, bool has_weights, bool has_diagonals);

struct Clutter {
  std::size_t jump_points = 0;
  bool has_diagonal_step = false;  // Some diagonal step on the map is legal.
};

struct PatchFacts {
  std::size_t near_cells = 0;
  double lightness = 0;  // The least weight as a share of the usual one; 0 if there is no usual weight.
};

struct QueryFacts {
  std::size_t cells = 0;
  bool has_weights = false;
  bool has_diagonals = false;
  std::size_t starts = 1;
  std::size_t goals = 1;
  std::size_t steps_apart = 0;  // Across open ground, from the first start to the box round the goals.
  bool has_landmarks = false;

  // These two take time to learn, so they are filled in only if the functions below ask for them.
  PatchFacts patches{};
  Clutter clutter{};
};

bool are_few(std::size_t cells_near_patches, std::size_t cells, const Thresholds& thresholds);

// The questions, in the order in which a router asks them.
bool can_use_index(const QueryFacts& facts, const Thresholds& thresholds);
bool hubs_serve(IndexKind kind, const QueryFacts& facts, const Thresholds& thresholds);
std::size_t probe_expansions(const QueryFacts& facts, const Thresholds& thresholds);  // 0 for no probe.
bool needs_patches(const QueryFacts& facts, const Thresholds& thresholds);
bool needs_clutter(const QueryFacts& facts, const Thresholds& thresholds);
Search choose_search(const QueryFacts& facts, const Thresholds& thresholds);

// Whether a query that took this search is a reason to build an index, or a better one.
bool index_would_help(Search search, std::size_t goals, const Thresholds& thresholds);

// Whether a job must now take a search that edits cannot make it begin again.
bool must_outlast_edits(int searches_lost, const Thresholds& thresholds);

// The work after which a repair gives way to a fresh flood.
Work allowance_for_a_repair(Work work_of_the_flood, const Thresholds& thresholds);

// The sweep only counts straight steps. Either hands over to a queue if it finds that it is losing.
FieldSearch choose_field_search(bool has_weights, bool has_diagonals);

}  // namespace fewest::grid
