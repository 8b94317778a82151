#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <fewest/grid/field.hpp>

#include "grid/astar/bucket_astar.hpp"
#include "grid/bfs/queue_field.hpp"
#include "grid/costs/cost_flood.hpp"
#include "grid/edit_log.hpp"
#include "grid/fields/copied_field.hpp"
#include "grid/repair/cell_repair.hpp"
#include "grid/sweep/tile_sweep.hpp"

namespace fewest::grid::detail {

// A field is its own unfinished work too: all that is needed to go on with it, or to repair it, is here.
struct FieldData {
  enum class Store : std::uint8_t { none, sweep, queue, cost_sweep, dijkstra, copied };
  static constexpr std::array<std::string_view, 6> store_names{"none",       "sweep",    "bfs",
                                                               "cost-sweep", "dijkstra", "copied"};

  // What was asked for. A field to goals is flooded from them backwards, so from here on they are starts too.
  std::vector<Cell> ends;
  bool are_goals = false;
  double max_distance = 0;
  bool wants_directions = true;

  // The map as it was last seen.
  Layout layout;
  EditLog::Bookmark seen;
  bool are_ends_snapped = false;
  std::vector<Cell> starts;                                   // The usable ends.
  std::vector<std::pair<Cell, std::size_t>> numbered_starts;  // Sorted, with their positions among the ends.

  // Each method keeps its distances in the form that it computes them in, so nothing is copied out.
  Store store = Store::none;
  TileSweep sweep;
  QueueField queue;
  CostFlood cost_sweep;
  BucketAStar dijkstra;
  CopiedField copied;  // It has seen no map, so a repair fills the field afresh.
  bool is_flooding = false;
  bool is_complete = false;  // Otherwise the store is not to be read.
  Work work_of_the_flood = 0;
  std::size_t held_bytes = 0;

  // What the store has yet to be told of.
  std::vector<CellRect> edited;
  std::vector<Cell> starts_in_store;

  CellRepair repair;           // For every store but the cost sweep, which repairs itself.
  Work repair_allowance = 0;   // When it is spent, the field is flooded afresh.
  bool was_reflooded = false;  // Since it was last complete. That is done only once, so that a job ends.

  void begin_afresh_next_time() { seen = {}; }  // No log can tell what has happened since then.

  static const FieldData* find(const Field& field) { return field.data_.get(); }  // Null if it was never filled.
  static bool is_to_goals(const Field& field) { return field.data_ && field.data_->are_goals; }
  static FieldData& of(Field& field) {
    if (!field.data_) field.data_ = std::make_unique<FieldData>();
    return *field.data_;
  }
};

}  // namespace fewest::grid::detail
