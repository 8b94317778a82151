#include "grid/router/region_cache.hpp"

#include "support/nested_meter.hpp"

namespace fewest::grid {

// A query whose memory has no room for the regions does without. The next failed search asks for them again.
const Regions* RegionCache::known(const GridView& view, Meter& meter) {
  if (const Regions* regions = exact_.get()) return regions;
  if (!is_wanted_) return older_.get();
  const Regions* const regions = exact_.get_or_build(meter, [&] {
    support::NestedMeter nested(meter);
    return Regions::build(view.open, view.diagonals, *nested);
  });
  if (regions != nullptr) return regions;
  is_wanted_ = false;
  return older_.get();
}

const Regions* RegionCache::exact(const GridView& view, Meter& meter) {
  return exact_.get_or_build(meter, [&] { return Regions::build(view.open, view.diagonals, meter); });
}

void RegionCache::on_cell_changed(Cell cell, bool is_open) {
  if (auto regions = exact_.drop()) older_ = std::move(regions);
  if (older_ && is_open && !older_->was_open(cell)) older_.reset();
  is_wanted_ = false;
}

}  // namespace fewest::grid
