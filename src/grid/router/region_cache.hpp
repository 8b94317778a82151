// The map's regions, which answer an unreachable goal at once. Labelling them costs a pass over the
// map, so it is done only after a search has failed, or for a query that needs them.
#pragma once

#include <atomic>
#include <memory>

#include "grid/grid_view.hpp"
#include "grid/regions/regions.hpp"
#include "grid/router/lazy.hpp"

namespace fewest::grid {

class RegionCache {
 public:
  void on_search_failed() { is_wanted_ = true; }

  // Regions that may be from before some cells were closed. Null if there are none.
  const Regions* known(const GridView& view, Meter& meter);

  // The regions of the map as it is. Null if the meter stopped.
  const Regions* exact(const GridView& view, Meter& meter);

  void on_cell_changed(Cell cell, bool is_open);

 private:
  Lazy<Regions> exact_;
  std::unique_ptr<Regions> older_;
  std::atomic<bool> is_wanted_ = false;
};

}  // namespace fewest::grid
