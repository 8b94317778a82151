#include "grid/router/shared_cache.hpp"

#include <fmt/core.h>

#include <utility>

#include <fewest/search/error.hpp>

#include "grid/clearance/clearance.hpp"
#include "grid/router/measure.hpp"
#include "support/nested_meter.hpp"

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
  Terrain::require_valid(rules);
}

bool allow_the_same_routes(const Rules& a, const Rules& b) {
  return a.diagonals == b.diagonals && a.diagonal_cost == b.diagonal_cost && a.radius == b.radius &&
         a.step_cost == b.step_cost && a.inflate == b.inflate && a.kind_weights == b.kind_weights;
}

}  // namespace

std::shared_ptr<SharedCache> SharedCache::of(MapData& map, const Rules& rules) {
  require_valid(rules);
  const std::scoped_lock lock(map.caches_mutex);
  for (const auto& cache : map.caches) {
    if (!allow_the_same_routes(cache->rules_, rules)) continue;
    cache->cells_updated_ = 0;
    return cache;
  }
  if (map.caches.size() >= most_caches)
    std::erase_if(map.caches, [](const auto& cache) { return cache.use_count() == 1; });
  return map.caches.emplace_back(std::make_shared<SharedCache>(map, rules));
}

std::optional<GridView> SharedCache::view(Meter& meter) {
  const auto build_terrain = [&] {
    std::optional<Terrain> terrain = Terrain::build(map_, rules_, meter);
    if (terrain) has_weights_ = terrain->weights().any();
    return terrain;
  };
  if (has_own_terrain_ && terrain_.get_or_build(meter, build_terrain) == nullptr) return std::nullopt;
  const BitGrid* open = &cells();
  if (needs_clearance(rules_.radius)) {
    open = clear_cells_.get_or_build(meter, [&] {
      return meter.charge(map_.open.size() / 8) ? clear_cells(cells(), rules_.radius, meter) : std::nullopt;
    });
  }
  if (open == nullptr) return std::nullopt;
  const Weights& by_cell = weights();
  return GridView{*open, by_cell.array(), by_cell.least(), rules_.diagonals, rules_.diagonal_cost, rules_.step_cost};
}

GridView SharedCache::view() {
  Meter meter;
  return view(meter).value();
}

const JumpLines* SharedCache::jump_lines(const GridView& view, Meter& meter) {
  return jump_lines_.get_or_build(meter, [&] { return JumpLines::build(view.open, view.diagonals, meter); });
}

const Clutter* SharedCache::clutter(const GridView& view, Meter& meter) {
  return clutter_.get_or_build(meter, [&] { return measure_clutter(view, meter); });
}

// A query whose budgets have no room for them does without.
const Patches* SharedCache::patches(const GridView& view, Meter& meter) {
  using Survey = std::optional<Patches>;
  if (patches_.get() == nullptr && !patches_attempt_.is_worth_repeating(meter)) return nullptr;
  const Survey* const survey = patches_.get_or_build(meter, [&]() -> std::optional<Survey> {
    const auto usual_weight = Patches::usual_weight_of(view);
    if (!usual_weight) return std::optional<Survey>(std::in_place);
    support::NestedMeter nested(meter, share_of_time_for_set_up);
    Survey built = Patches::build(view, *usual_weight, *nested);
    patches_attempt_.record(nested->stopped(), meter);
    return built ? std::optional<Survey>(std::move(built)) : std::nullopt;
  });
  return survey != nullptr && *survey ? &**survey : nullptr;
}

std::shared_ptr<const SubgoalGraph> SharedCache::subgoal_graph(const GridView& view, Meter& meter) {
  const JumpLines* const lines = jump_lines(view, meter);
  const auto passable = lines != nullptr ? lines->always_passed(meter) : std::nullopt;
  auto graph = passable ? SubgoalGraph::build(view.open, *passable, rules_, meter) : std::nullopt;
  return graph ? std::make_shared<const SubgoalGraph>(*std::move(graph)) : nullptr;
}

// Routers that use the same index share its repairs.
std::shared_ptr<LiveIndex> SharedCache::adopt(const GridView& view, const std::shared_ptr<const IndexParts>& given) {
  const std::scoped_lock lock(adopting_);
  std::erase_if(adopted_, [](const Adopted& adopted) { return adopted.live.expired(); });
  for (const Adopted& adopted : adopted_)
    if (auto live = adopted.live.lock(); live && adopted.given.lock() == given) return live;
  auto live = std::make_shared<LiveIndex>(*this, view, *given);
  adopted_.push_back({given, live});
  return live;
}

void SharedCache::for_each_index(auto visit) {
  visit(index_);
  for (const Adopted& adopted : adopted_)
    if (const auto live = adopted.live.lock()) visit(*live);
}

void SharedCache::on_cell_toggled(Cell cell) {
  if (!has_own_terrain_) notice_toggle(cell);
}

void SharedCache::on_weight_changed(Cell cell, bool is_lighter) {
  if (!has_own_terrain_) notice_weight(cell, is_lighter);
}

// Each part is built from the terrain and the clear cells, so without them there is nothing to bring up to date.
void SharedCache::on_edit_finished(CellRect area) {
  if (Terrain* const terrain = terrain_.editable()) {
    cells_updated_ += terrain->update(map_, rules_, area,
                                      {[&](Cell cell) { notice_toggle(cell); },
                                       [&](Cell cell, bool is_lighter) { notice_weight(cell, is_lighter); }});
  }
  BitGrid* const clear = clear_cells_.editable();
  if (std::exchange(has_new_walls_, false) && clear != nullptr)
    update_clear_cells(*clear, cells(), rules_.radius, area, [&](Cell cell) { on_view_changed(*clear, cell); });
  edits_.finish_edit();
}

void SharedCache::notice_weight(Cell cell, bool is_lighter) {
  notice_weights();
  const BitGrid* const open = needs_clearance(rules_.radius) ? clear_cells_.get() : &cells();
  if (open == nullptr || !open->at(cell)) return;
  for_each_index([&](LiveIndex& index) { index.on_weight_changed(cell, is_lighter); });
  count_change(*open, cell);
}

// Even a cell that the unit does not fit in decides whether the view has weights, and so how it is searched.
void SharedCache::notice_weights() {
  if (std::exchange(has_weights_, has_weights()) == has_weights()) return;
  ++version_;
  for_each_index([](LiveIndex& index) { index.reconsider(); });
}

void SharedCache::notice_toggle(Cell cell) {
  notice_weights();
  has_new_walls_ = true;
  if (!needs_clearance(rules_.radius)) on_view_changed(cells(), cell);
}

void SharedCache::on_view_changed(const BitGrid& open, Cell cell) {
  if (JumpLines* const lines = jump_lines_.editable()) lines->update(open, cell);
  regions_.on_cell_changed(cell, open.at(cell));
  for_each_index([&](LiveIndex& index) { index.on_cell_toggled(cell, open.at(cell), has_weights()); });

  // This one fact must not lag: a search without diagonals would miss a step that the edit made legal.
  if (Clutter* const clutter = clutter_.editable()) clutter->has_diagonal_step = rules_.diagonals != Diagonals::none;
  count_change(open, cell);
}

void SharedCache::count_change(const BitGrid& open, Cell cell) {
  std::optional<Patches>* const patches = patches_.editable();
  if (patches != nullptr && *patches) (*patches)->update(open, cell, weights()[open.index(cell)]);
  edits_.add(cell);
  if (++version_ % (open.cells() / cells_per_change_before_measuring + 1) != 0) return;
  clutter_.drop();
  if (patches != nullptr && !(*patches && are_few((*patches)->near_cells(), open.cells(), {}))) patches_.drop();
  for_each_index([](LiveIndex& index) { index.forget_measurements(); });
}

}  // namespace fewest::grid
