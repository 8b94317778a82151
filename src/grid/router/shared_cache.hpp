// What has been worked out about one map under one set of rules. All the routers with those rules
// share it, from any thread. Each part is built by the first query that needs it, and the map tells
// the cache of every edit.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "grid/any_angle/angle_indexer.hpp"
#include "grid/edit_log.hpp"
#include "grid/index/live_index.hpp"
#include "grid/jps/jump_view.hpp"
#include "grid/map_data.hpp"
#include "grid/router/region_cache.hpp"
#include "grid/terrain/terrain.hpp"

namespace fewest::grid {

// Each function that takes a meter gives nothing if the meter stopped.
class SharedCache {
 public:
  // The map's cache for these rules, made if there is none. Throws Error for rules out of range.
  static std::shared_ptr<SharedCache> of(MapData& map, const Rules& rules);

  SharedCache(const MapData& map, const Rules& rules)
      : map_(map),
        rules_(rules),
        has_own_terrain_(Terrain::is_needed_for(rules)),
        lengths_(rules),
        lengths_with_patches_(rules, JumpView::step_bits_with_patches) {}

  std::optional<GridView> view(Meter& meter);
  GridView view();  // For a call that has no budgets.
  const JumpLines* jump_lines(const GridView& view, Meter& meter);
  const Clutter* clutter(const GridView& view, Meter& meter);
  const Patches* patches(const GridView& view, Meter& meter);  // Also null if the map has no usual weight.
  std::shared_ptr<const SubgoalGraph> subgoal_graph(const GridView& view, Meter& meter);  // It is not kept.
  RegionCache& regions() { return regions_; }

  // The indexes that routers build for themselves.
  LiveIndex& index() { return index_; }
  AngleIndexer& angle_indexer() { return angle_indexer_; }

  // A user's index, which must be for the map as it is now. It follows the edits for as long as it is held.
  std::shared_ptr<LiveIndex> adopt(const GridView& view, const std::shared_ptr<const IndexParts>& given);

  [[nodiscard]] const Lengths& lengths() const { return lengths_; }
  [[nodiscard]] const Lengths& lengths_with_patches() const { return lengths_with_patches_; }
  [[nodiscard]] std::uint64_t version() const { return version_; }  // Counts the changes to the view's cells.
  [[nodiscard]] const EditLog& edits() const { return edits_; }     // Says where they were.

  // Whether the view has weights. It is known once there has been a view.
  [[nodiscard]] bool has_weights() const { return weights().any(); }

  // An edit calls one of the first two after each cell that it opens, blocks or reweighs, and the last at its end.
  void on_cell_toggled(Cell cell);
  void on_weight_changed(Cell cell, bool is_lighter);
  void on_edit_finished(CellRect area);

  // Whether following edits has cost as much as building its terrain again would, since a router last asked for it.
  [[nodiscard]] bool is_costly_to_keep() const { return cells_updated_ > map_.open.cells(); }

 private:
  struct Adopted {
    std::weak_ptr<const IndexParts> given;
    std::weak_ptr<LiveIndex> live;
  };

  // The cells and weights before the radius is taken out of them: the map's, or those of the rules' own terrain.
  [[nodiscard]] const BitGrid& cells() const { return terrain_.get() != nullptr ? terrain_.get()->open() : map_.open; }
  [[nodiscard]] const Weights& weights() const {
    return terrain_.get() != nullptr ? terrain_.get()->weights() : map_.weights;
  }

  void notice_weights();
  void notice_toggle(Cell cell);
  void notice_weight(Cell cell, bool is_lighter);
  void on_view_changed(const BitGrid& open, Cell cell);
  void count_change(const BitGrid& open, Cell cell);
  void for_each_index(auto visit);

  const MapData& map_;
  Rules rules_;
  bool has_own_terrain_;
  Lengths lengths_, lengths_with_patches_;
  std::uint64_t version_ = 0;
  bool has_weights_ = map_.weights.any();

  std::uint64_t cells_updated_ = 0;
  EditLog edits_{map_.open};
  bool has_new_walls_ = false;  // The edit in hand has opened or blocked one of cells().

  Lazy<Terrain> terrain_;
  Lazy<BitGrid> clear_cells_;  // With a radius, the cells that the unit fits in.
  Lazy<JumpLines> jump_lines_;
  Lazy<Clutter> clutter_;
  RegionCache regions_;
  Lazy<std::optional<Patches>> patches_;
  FailedAttempt patches_attempt_;
  LiveIndex index_{*this};
  AngleIndexer angle_indexer_;

  std::mutex adopting_;
  std::vector<Adopted> adopted_;
};

}  // namespace fewest::grid
