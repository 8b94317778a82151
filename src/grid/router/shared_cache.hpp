// What has been worked out about one map under one set of rules. All the routers with those rules
// share it, from any thread. Each part is built by the first query that needs it, and the map tells
// the cache of every edit.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "grid/map_data.hpp"
#include "grid/router/index_cache.hpp"
#include "grid/router/region_cache.hpp"

namespace fewest::grid {

// Each function that takes a meter gives nothing if the meter stopped.
class SharedCache {
 public:
  // The map's cache for these rules, made if there is none. Throws Error for rules out of range.
  static std::shared_ptr<SharedCache> of(MapData& map, const Rules& rules);

  SharedCache(const MapData& map, const Rules& rules) : map_(map), rules_(rules), lengths_(rules) {}

  std::optional<GridView> view(Meter& meter);
  const JumpLines* jump_lines(const GridView& view, Meter& meter);
  const Clutter* clutter(const GridView& view, Meter& meter);
  RegionCache& regions() { return regions_; }
  IndexCache& index() { return index_; }

  [[nodiscard]] const Lengths& lengths() const { return lengths_; }
  [[nodiscard]] std::uint64_t version() const { return version_; }  // Counts the changes to the view's open cells.

  // An edit calls the first after each cell that it opens or blocks, and the second at its end.
  void on_cell_toggled(Cell cell);
  void on_edit_finished(CellRect area);

 private:
  void on_view_changed(const BitGrid& open, Cell cell);

  const MapData& map_;
  Rules rules_;
  Lengths lengths_;
  std::uint64_t version_ = 0;

  Lazy<BitGrid> clear_cells_;  // With a radius, the cells that the unit fits in.
  Lazy<JumpLines> jump_lines_;
  Lazy<Clutter> clutter_;
  RegionCache regions_;
  IndexCache index_{*this};
};

}  // namespace fewest::grid
