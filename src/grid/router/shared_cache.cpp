#include "grid/router/shared_cache.hpp"

#include <fmt/core.h>

#include <fewest/search/error.hpp>

#include "grid/clearance/clearance.hpp"
#include "grid/router/measure.hpp"

namespace fewest::grid {
namespace {

// A cache outlives its routers, for the next one with the same rules. When a map has this many, the idle ones go.
constexpr std::size_t most_caches = 8;

// Measurements only choose among exact methods, and cost a pass over the map. So they are kept until
// one cell in this many has changed.
constexpr std::size_t cells_per_change_before_measuring = 1024;

void require_valid(const Rules& rules) {
  if (!(rules.diagonal_cost >= 1 && rules.diagonal_cost <= 2))
    throw Error(fmt::format("a diagonal step must cost from 1 to 2, not {}", rules.diagonal_cost));
  if (!(rules.radius >= 0)) throw Error(fmt::format("a radius must be zero or more, not {}", rules.radius));
}

bool allow_the_same_routes(const Rules& a, const Rules& b) {
  return a.diagonals == b.diagonals && a.diagonal_cost == b.diagonal_cost && a.radius == b.radius &&
         a.step_cost == b.step_cost;
}

}  // namespace

std::shared_ptr<SharedCache> SharedCache::of(MapData& map, const Rules& rules) {
  require_valid(rules);
  const std::scoped_lock lock(map.caches_mutex);
  for (const auto& cache : map.caches)
    if (allow_the_same_routes(cache->rules_, rules)) return cache;
  if (map.caches.size() >= most_caches)
    std::erase_if(map.caches, [](const auto& cache) { return cache.use_count() == 1; });
  return map.caches.emplace_back(std::make_shared<SharedCache>(map, rules));
}

std::optional<GridView> SharedCache::view(Meter& meter) {
  const BitGrid* open = &map_.open;
  if (needs_clearance(rules_.radius)) {
    open = clear_cells_.get_or_build(meter, [&] {
      return meter.charge(map_.open.size() / 8) ? clear_cells(map_.open, rules_.radius, meter) : std::nullopt;
    });
  }
  if (open == nullptr) return std::nullopt;
  return GridView{*open, map_.weights.array(), map_.weights.least(), rules_.diagonals, rules_.diagonal_cost,
                  rules_.step_cost};
}

const JumpLines* SharedCache::jump_lines(const GridView& view, Meter& meter) {
  return jump_lines_.get_or_build(meter, [&] { return JumpLines::build(view.open, view.diagonals, meter); });
}

const Clutter* SharedCache::clutter(const GridView& view, Meter& meter) {
  return clutter_.get_or_build(meter, [&] { return measure_clutter(view, meter); });
}

void SharedCache::on_cell_toggled(Cell cell) {
  if (!needs_clearance(rules_.radius)) on_view_changed(map_.open, cell);
}

// Every other part is built from the clear cells, so without them there is nothing to bring up to date.
void SharedCache::on_edit_finished(CellRect area) {
  if (BitGrid* const clear = clear_cells_.editable())
    update_clear_cells(*clear, map_.open, rules_.radius, area, [&](Cell cell) { on_view_changed(*clear, cell); });
}

void SharedCache::on_view_changed(const BitGrid& open, Cell cell) {
  ++version_;
  if (JumpLines* const lines = jump_lines_.editable()) lines->update(open, cell);
  regions_.on_cell_changed(cell, open.at(cell));
  index_.on_cell_changed(cell, open.at(cell));

  // This one fact must not lag: a search without diagonals would miss a step that the edit made legal.
  if (Clutter* const clutter = clutter_.editable()) clutter->has_diagonal_step = rules_.diagonals != Diagonals::none;
  if (version_ % (open.cells() / cells_per_change_before_measuring + 1) == 0) {
    clutter_.drop();
    index_.forget_measurements();
  }
}

}  // namespace fewest::grid
