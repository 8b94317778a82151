#include "grid/costs/swept_tiles.hpp"

#include <algorithm>
#include <cassert>

#include "grid/repair/changes.hpp"

namespace fewest::grid {
namespace {

constexpr bool is_within_a_tile(Cell within) {
  static_assert(std::has_single_bit(unsigned{Tiling::side}));
  return static_cast<unsigned>(within.row | within.col) < Tiling::side;
}

}  // namespace

void SweptTiles::reset(const Layout& map, const CostKernel& kernel, bool will_fill_the_map) {
  position_ = kernel.position;
  if (map != layout_ || states_.size() == 0) {
    states_ = {};
    arena_ = {};
    layout_ = map;
    tiling_ = Tiling(map);
    states_ = PagedArray<TileState>(tiling_.places());
  } else {
    for (const Place place : touched_) states_[place].store = nullptr;
    for (const Place place : bordered_) states_[place].borders = nullptr;
  }
  touched_.clear();
  bordered_.clear();
  arena_.clear(std::uint64_t{tiling_.places()} * (sizeof(TileStore) + sizeof(BorderPair)), will_fill_the_map);
}

// Null if the meter has no room for it.
SweptTiles::TileStore* SweptTiles::touch(Place place, Meter& meter) {
  if (!meter.charge(sizeof(TileStore) + sizeof(BorderPair))) return nullptr;
  TileState& state = states_[place];
  touched_.push_back(place);
  return state.store = arena_.take<TileStore>();
}

Border* SweptTiles::border_of(Cell tile, int side) {
  const std::size_t border = tiling_.border(tile, side);
  const auto owner = static_cast<Place>(border / 2);
  TileState& state = states_[owner];
  if (state.borders == nullptr) {
    bordered_.push_back(owner);
    state.borders = arena_.take<BorderPair>();
    *state.borders = {};
  }
  return &(*state.borders)[border % 2];
}

bool SweptTiles::set_start(Cell cell, Meter& meter) {
  const Cell tile = Tiling::tile_of(cell);
  TileStore* store = store_of(tile);
  if (store == nullptr) {
    store = touch(tiling_.place(tile), meter);
    if (store == nullptr) return false;
    for (auto& row : store->distances.at) row.fill(infinity);
  }
  in(store->distances, cell - Tiling::corner_of(tile)) = 0;
  return true;
}

bool SweptTiles::prepare_turn(Place place, bool wants_directions, TileTurn& turn, Meter& meter) {
  TileStore* store = states_.read(place).store;
  turn.tile = tiling_.tile(place);
  turn.is_fresh = store == nullptr;
  if (turn.is_fresh) store = touch(place, meter);
  if (store == nullptr) return false;
  turn.distances = &store->distances;
  turn.directions = wants_directions ? &store->directions : nullptr;
  for (int side = 0; side < straight_steps; ++side) turn.borders[side] = border_of(turn.tile, side);
  return true;
}

double SweptTiles::least_distance(Cell cell) const {
  double least = infinity;
  Tiling::for_each_tile_with(cell, [&](Cell tile) { least = std::min(least, distance_in(tile, cell)); });
  return least;
}

Cell SweptTiles::predecessor(Cell cell) const {
  // A cell on a border has a direction in the tile that it was reached through.
  std::uint8_t direction = no_direction;
  double least = infinity;
  Tiling::for_each_tile_with(cell, [&](Cell tile) {
    const double distance = distance_in(tile, cell);
    if (distance >= least) return;
    const std::uint8_t found = in(store_of(tile)->directions, cell - Tiling::corner_of(tile));
    if (found == no_direction) return;
    direction = found;
    least = distance;
  });
  assert(direction != no_direction);
  return cell + steps[direction];
}

// Support is sought within one tile and from its own copies, so that a cell that is kept has a direction there.
bool SweptTiles::is_supported(const GridView& view, Cell cell, double distance) const {
  const CellIndex index = layout_.index(cell);
  if (!view.open[index]) return false;
  bool is_found = distance == 0;
  Tiling::for_each_tile_with(cell, [&](Cell tile) {
    const TileStore* const store = store_of(tile);
    if (is_found || store == nullptr) return;
    const Cell within = cell - Tiling::corner_of(tile);
    const double copy = in(store->distances, within);
    if (copy > distance * (1 + 2 * sweep_tolerance)) return;
    for (int direction = 0; direction < step_count(view.diagonals) && !is_found; ++direction) {
      const Cell step = steps[direction];
      if (!is_within_a_tile(within + step)) continue;
      const double before = in(store->distances, within + step);
      is_found = before < distance &&
                 before + view.cost_of_step(cell + step, opposite(direction)) <= copy * (1 + support_tolerance) &&
                 can_step(view.open, view.diagonals, index, step);
    }
  });
  return is_found;
}

void SweptTiles::forget(const GridView& view, Cell cell, double distance, Worklist& suspects) {
  Tiling::for_each_tile_with(cell, [&](Cell tile) {
    TileStore* const store = store_of(tile);
    if (store == nullptr) return;
    const Cell within = cell - Tiling::corner_of(tile);
    in(store->distances, within) = infinity;
    if (within.row % Tiling::pitch == 0) border_of(tile, within.row == 0 ? north : south)->set(within.col, infinity);
    if (within.col % Tiling::pitch == 0) border_of(tile, within.col == 0 ? west : east)->set(within.row, infinity);

    for (int direction = 0; direction < step_count(view.diagonals); ++direction) {
      if (!is_within_a_tile(within + steps[direction])) continue;
      const double after = in(store->distances, within + steps[direction]);
      const double offered = distance + view.cost_of_step(cell, direction);
      if (after < infinity && offered <= after * (1 + 4 * sweep_tolerance)) suspects.add(cell + steps[direction]);
    }
  });
}

}  // namespace fewest::grid
