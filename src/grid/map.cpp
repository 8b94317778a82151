#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include <fewest/search/error.hpp>

#include "grid/areas.hpp"
#include "grid/map_handle.hpp"
#include "grid/router/shared_cache.hpp"
#include "grid/weights_kernel.hpp"
#include "platform/memory.hpp"
#include "support/words.hpp"

namespace fewest::grid {
namespace {

void require_inside(const Layout& layout, CellRect area) {
  const auto fits = [](int first, int count, int size) { return first >= 0 && count >= 0 && count <= size - first; };
  if (fits(area.corner.row, area.rows, layout.rows) && fits(area.corner.col, area.cols, layout.cols)) return;
  throw Error(ErrorCode::outside_map,
              fmt::format("the {}x{} rectangle at row {}, column {} is not inside the {}x{} map", area.rows, area.cols,
                          area.corner.row, area.corner.col, layout.rows, layout.cols));
}

// The caller has checked that the cell is in the other state, and ends its edit with finish_edit().
void toggle(MapData& map, Cell cell) {
  const CellIndex index = map.open.index(cell);
  map.open.set(index, !map.open[index]);
  map.weights.on_toggled(map.open, index);
  for (const auto& cache : map.caches) cache->on_cell_toggled(cell);
}

// Whether the weight was another. If so, the caller ends its edit with finish_edit().
bool reweigh(MapData& map, Cell cell, double weight) {
  const CellIndex index = map.open.index(cell);
  const double old = map.weights[index];
  if (weight == old) return false;
  map.weights.set(map.open, index, weight);
  for (const auto& cache : map.caches) cache->on_weight_changed(cell, weight < old);
  return true;
}

void finish_edit(MapData& map, CellRect area) {
  for (const auto& cache : map.caches) cache->on_edit_finished(area);
  std::erase_if(map.caches, [](const auto& cache) { return cache.use_count() == 1 && cache->is_costly_to_keep(); });
}

// `kind_at(cell)` gives the new kinds. Water shares them with its land.
void change_kinds(MapData& map, MapData* water, CellRect area, auto kind_at) {
  for (MapData* const layer : {&map, water}) {
    if (layer == nullptr) continue;
    Bounds changed;
    for_each_cell_in(area, [&](Cell cell) {
      const CellIndex index = layer->open.index(cell);
      if (layer->kind(index) == kind_at(cell)) return;
      layer->kinds.resize(layer->open.size());
      layer->kinds[index] = kind_at(cell);
      changed.add(cell);
    });
    if (!changed.is_empty()) finish_edit(*layer, changed.area());
  }
}

// Opens or blocks the cells, and gives them a weight if there is one.
void edit(MapData& map, CellRect area, bool open, std::optional<double> weight = {}) {
  bool changed = false;
  for_each_cell_in(area, [&](Cell cell) {
    if (weight && reweigh(map, cell, *weight)) changed = true;
    if (map.open[map.open.index(cell)] == open) return;
    toggle(map, cell);
    changed = true;
  });
  if (changed) finish_edit(map, area);
}

// Whether a weight that a caller has set opens its cell.
bool opens(double weight) {
  if (std::isnan(weight)) throw Error("a weight must be a number");
  return Weights::opens(weight);
}

void require_in_range(int row, std::span<const double> weights) {
  std::size_t col = 0;
  try {
    for (; col < weights.size(); ++col) Weights::opens(weights[col]);
  } catch (const Error& fault) {
    throw Error(fmt::format("row {}, column {}: {}", row, col, fault.what()));
  }
}

}  // namespace

void require_within_limits(std::int64_t rows, std::int64_t cols) {
  if (rows < 0 || cols < 0) throw Error(fmt::format("a map cannot be {}x{}", rows, cols));
  if (rows <= Map::max_side && cols <= Map::max_side && rows * cols <= Map::max_cells) return;
  throw Error(ErrorCode::too_large,
              fmt::format("a {}x{} map is too large: the limits are {} cells, and {} on a side", rows, cols,
                          support::grouped(Map::max_cells), support::grouped(Map::max_side)));
}

void throw_outside(const Layout& layout, Cell cell, const char* role) {
  throw Error(ErrorCode::outside_map,
              fmt::format("{} at row {}, column {} is outside the map, which has {} and {}", role, cell.row, cell.col,
                          support::counted(layout.rows, "row"), support::counted(layout.cols, "column")));
}

Map MapData::make(BitGrid open, std::vector<double> weights) {
  Map map;
  map.data_->open = std::move(open);
  if (!weights.empty()) map.data_->weights = Weights(map.data_->open, std::move(weights));
  return map;
}

Map MapData::make_with_water(BitGrid land, BitGrid water, std::vector<double> weights) {
  Map map = make(std::move(land), std::move(weights));
  map.data_->water = std::make_unique<Map>(make(std::move(water)));
  return map;
}

Map::Map(int rows, int cols) : data_(std::make_shared<MapData>()) {
  MapHandle::no_data();  // It is made here, because the move constructor must not fail.
  require_within_limits(rows, cols);
  data_->open = BitGrid(rows, cols);
  for (int row = 0; row < rows; ++row) data_->open.fill(row, 0, cols, true);
}

Map Map::from_rows(int rows, int cols, const std::function<void(int, std::span<double>)>& weights_of_row) {
  require_within_limits(rows, cols);
  BitGrid open(rows, cols);
  std::vector<double> weights;  // Empty until one is other than 1.
  std::vector<double> line(open.stride);
  for (int row = 0; row < rows; ++row) {
    weights_of_row(row, std::span(line).first(cols));
    std::fill(line.begin() + cols, line.end(), 0);
    const FoundWeights found = mark_open_cells(line, open.words(row));
    if (found.any_out_of_range) require_in_range(row, line);
    if (weights.empty() && !found.any_but_1) continue;
    if (weights.empty()) {
      weights.reserve(open.size());
      platform::prefer_huge_pages(weights.data(), open.size() * sizeof(double));
    }
    weights.resize(open.index({row, 0}), 1);
    weights.insert(weights.end(), line.begin(), line.end());
  }
  if (!weights.empty()) weights.resize(open.size(), 1);
  return MapData::make(std::move(open), std::move(weights));
}

Map::Map(const Map& other) : data_(std::make_shared<MapData>()) {
  data_->open = other.data_->open;
  data_->weights = other.data_->weights;
  data_->kinds = other.data_->kinds;
  if (const auto& water = other.data_->water) {
    data_->water = std::make_unique<Map>(MapData::make(water->data_->open));
    data_->water->data_->kinds = water->data_->kinds;
  }
}

Map::Map(Map&& other) noexcept : data_(std::exchange(other.data_, MapHandle::no_data())) {}
Map::~Map() = default;

Map& Map::operator=(Map other) noexcept {
  MapHandle::assign(*this, std::move(other.data_));
  return *this;
}

int Map::rows() const { return data_->open.rows; }
int Map::cols() const { return data_->open.cols; }
bool Map::contains(Cell cell) const { return data_->open.contains(cell); }
bool Map::is_open(Cell cell) const { return data_->open.at(cell); }
double Map::weight(Cell cell) const { return contains(cell) ? data_->weights[data_->open.index(cell)] : 1; }
bool Map::has_weights() const { return data_->weights.any(); }

void Map::set_open(Cell cell, bool open) {
  require_inside(data_->open, cell, "the cell");
  fill_open({cell, 1, 1}, open);
}

void Map::set_weight(Cell cell, double weight) {
  require_inside(data_->open, cell, "the cell");
  fill_weight({cell, 1, 1}, weight);
}

// A cell that is edited is land or a wall from then on, and no longer water.
void Map::fill_open(CellRect area, bool open) {
  require_inside(data_->open, area);
  if (data_->water) edit(*data_->water->data_, area, false);
  edit(*data_, area, open);
}

void Map::fill_weight(CellRect area, double weight) {
  if (!opens(weight)) return fill_open(area, false);
  require_inside(data_->open, area);
  if (data_->water) edit(*data_->water->data_, area, false);
  edit(*data_, area, true, weight);
}

GroundKind Map::kind(Cell cell) const { return contains(cell) ? data_->kind(data_->open.index(cell)) : 0; }

void Map::set_kind(Cell cell, GroundKind kind) {
  require_inside(data_->open, cell, "the cell");
  fill_kind({cell, 1, 1}, kind);
}

void Map::fill_kind(CellRect area, GroundKind kind) {
  require_inside(data_->open, area);
  change_kinds(*data_, data_->water ? data_->water->data_.get() : nullptr, area, [kind](Cell) { return kind; });
}

void Map::set_kinds_by_rows(int rows, int cols, const std::function<void(int, std::span<double>)>& kinds_of_row) {
  const Layout& layout = data_->open;
  if (rows != layout.rows || cols != layout.cols)
    throw Error(fmt::format("{}x{} kinds do not fit a {}x{} map", rows, cols, layout.rows, layout.cols));
  std::vector<GroundKind> kinds(layout.size());
  std::vector<double> line(cols);
  for (Cell cell; cell.row < rows; ++cell.row) {
    kinds_of_row(cell.row, line);
    for (cell.col = 0; cell.col < cols; ++cell.col) {
      const double value = line[cell.col];
      if (!(value >= 0 && value <= std::numeric_limits<GroundKind>::max() && value == std::floor(value))) {
        throw Error(fmt::format("row {}, column {}: a kind of ground is a whole number from 0 to 255, not {}", cell.row,
                                cell.col, value));
      }
      kinds[layout.index(cell)] = static_cast<GroundKind>(value);
    }
  }
  change_kinds(*data_, data_->water ? data_->water->data_.get() : nullptr, {{}, rows, cols},
               [&](Cell cell) { return kinds[layout.index(cell)]; });
}

}  // namespace fewest::grid
