// Which search answers a query. Every function here is pure: it decides from facts that the caller
// has measured, and from thresholds that a test can lower to reach each branch on a small map.
// All the searches are exact, so a poor choice costs only time or memory.
//
//   weights, or many goals        bucket A*; or the tile sweep, without weights and diagonals
//   an index                      its hierarchy, or jump points steered by its landmarks
//   near ends on a large map      first a bounded probe by bucket A*
//   a huge and cluttered map      two-bit breadth-first search or bucket A*, where jump points would not fit
//   otherwise                     jump points
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace fewest::grid {

struct Thresholds {
  // Each expansion of a jump point tries every goal.
  std::size_t most_goals_for_jumps = 8;

  // A hierarchy answers one pair of ends at a time.
  std::size_t most_pairs_for_a_hierarchy = 16;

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

  // Where a subgoal has more edges, as on open ground, a hierarchy is slower than no index.
  double most_edges_for_a_hierarchy = 4;

  // What building an index is taken to cost, as a multiple of the times in index_policy.cpp.
  double index_price_factor = 1;
};

enum class Search : std::uint8_t { hierarchy, jps, jps_with_landmarks, bucket_astar, sweep, two_bit_bfs };
enum class FieldSearch : std::uint8_t { sweep, dijkstra };
enum class IndexKind : std::uint8_t { none, hierarchy, landmarks };

// What Route::algorithm calls it.
std::string_view name_of(Search search);

struct Clutter {
  std::size_t jump_points = 0;
  bool has_diagonal_step = false;  // Some diagonal step on the map is legal.
};

struct QueryFacts {
  std::size_t cells = 0;
  bool has_weights = false;
  bool has_diagonals = false;
  std::size_t starts = 1;
  std::size_t goals = 1;
  std::size_t steps_apart = 0;  // Across open ground, from the first start to the box round the goals.

  // These two take time to learn, so they are filled in only if the functions below ask for them.
  IndexKind index = IndexKind::none;
  Clutter clutter{};
};

// The questions, in the order in which a router asks them.
bool can_use_index(const QueryFacts& facts, const Thresholds& thresholds);
std::size_t probe_expansions(const QueryFacts& facts, const Thresholds& thresholds);  // 0 for no probe.
bool needs_clutter(const QueryFacts& facts, const Thresholds& thresholds);
Search choose_search(const QueryFacts& facts, const Thresholds& thresholds);

// The sweep only counts straight steps. It hands over to a queue if it finds that it is losing.
FieldSearch choose_field_search(bool has_weights, bool has_diagonals);

}  // namespace fewest::grid
