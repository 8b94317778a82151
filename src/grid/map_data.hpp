// What a Map holds.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include <fewest/grid/map.hpp>

#include "grid/bit_grid.hpp"
#include "grid/weights.hpp"

namespace fewest::grid {

class SharedCache;

// Throws Error if a map of this size is past the limits.
void require_within_limits(std::int64_t rows, std::int64_t cols);

[[noreturn]] void throw_outside(const Layout& layout, Cell cell, const char* role);

// Throws Error, calling the cell by `role`, if it is outside the map.
inline void require_inside(const Layout& layout, Cell cell, const char* role) {
  if (!layout.contains(cell)) throw_outside(layout, cell, role);
}

namespace detail {

struct MapData {
  BitGrid open;
  Weights weights;
  std::vector<GroundKind> kinds;  // By index. It is empty until some cell's kind is other than 0.

  // The water of a Moving AI map, as a map whose open cells are all blocked in this one. No step joins water
  // to land, so a query is answered on one of the two, and those on land never meet it. Usually it is null.
  std::unique_ptr<Map> water;

  // One for each set of rules that has been in use. They are told of every edit.
  std::mutex caches_mutex;
  std::vector<std::shared_ptr<SharedCache>> caches;

  std::list<MapHandle*> handles;  // Those that lead here.

  static const MapData& of(const Map& map) { return *map.data_; }
  static Map make(BitGrid open, std::vector<double> weights = {});  // The weights are by index, if there are any.
  static Map make_with_water(BitGrid land, BitGrid water, std::vector<double> weights = {});

  [[nodiscard]] GroundKind kind(CellIndex cell) const { return kinds.empty() ? 0 : kinds[cell]; }
  [[nodiscard]] bool is_water(Cell cell) const { return water && water->is_open(cell); }
};

}  // namespace detail

using detail::MapData;

}  // namespace fewest::grid
