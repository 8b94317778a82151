#include <fmt/core.h>

#include <cmath>
#include <utility>

#include <fewest/search/error.hpp>

#include "grid/terrain.hpp"
#include "support/words.hpp"

namespace fewest::grid {

void require_within_limits(std::int64_t rows, std::int64_t cols) {
  if (rows < 0 || cols < 0) throw Error(fmt::format("a map cannot be {}x{}", rows, cols));
  if (rows > Map::max_side || cols > Map::max_side || rows * cols > Map::max_cells) {
    throw Error(fmt::format("a {}x{} map is too large: the limits are {} cells, and {} on a side", rows, cols,
                            support::grouped(Map::max_cells), support::grouped(Map::max_side)));
  }
}

void require_inside(const Layout& layout, Cell cell, const char* role) {
  if (layout.contains(cell)) return;
  throw Error(fmt::format("{} at row {}, column {} is outside the map, which has {} and {}", role, cell.row, cell.col,
                          support::counted(layout.rows, "row"), support::counted(layout.cols, "column")));
}

Map MapData::make(BitGrid open) {
  Map map;
  map.data_->open = std::move(open);
  return map;
}

Map::Map(int rows, int cols) : data_(std::make_unique<MapData>()) {
  require_within_limits(rows, cols);
  data_->open = BitGrid(rows, cols);
  for (int row = 0; row < rows; ++row) data_->open.fill(row, 0, cols, true);
}

Map::Map(const Map& other) : data_(std::make_unique<MapData>()) {
  data_->open = other.data_->open;
  data_->weights = other.data_->weights;
  data_->least_weight = other.data_->least_weight;
}

Map::Map(Map&& other) noexcept = default;
Map::~Map() = default;

Map& Map::operator=(Map other) noexcept {
  data_ = std::move(other.data_);
  return *this;
}

int Map::rows() const { return data_->open.rows; }
int Map::cols() const { return data_->open.cols; }
bool Map::contains(Cell cell) const { return data_->open.contains(cell); }
bool Map::is_open(Cell cell) const { return data_->open.at(cell); }

void Map::set_open(Cell cell, bool open) {
  require_inside(data_->open, cell, "the cell");
  if (is_open(cell) == open) return;
  data_->open.set(cell, open);
  for (const auto& terrain : data_->terrains) terrain->edited(cell);
}

double Map::weight(Cell cell) const {
  return data_->weights.empty() || !contains(cell) ? 1 : data_->weights[data_->open.index(cell)];
}

void Map::set_weight(Cell cell, double weight) {
  if (std::isnan(weight)) throw Error("a weight must be a number");
  const bool open = weight > 0 && std::isfinite(weight);
  if (open && (weight < 1e-100 || weight > 1e100))
    throw Error(fmt::format("the weight {} is outside the limits, 1e-100 to 1e100", weight));
  set_open(cell, open);
  if (!open || weight == this->weight(cell)) return;
  if (data_->weights.empty()) data_->weights.assign(data_->open.size(), 1);
  data_->weights[data_->open.index(cell)] = weight;
  data_->least_weight = std::min(data_->least_weight, weight);
}

}  // namespace fewest::grid
