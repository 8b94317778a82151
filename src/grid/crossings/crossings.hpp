// For each tile, the distances across it between all the cells of its borders. It takes 146 bytes a cell
// and as long as some fifty fields, and then makes each further field of a matrix several times cheaper.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "grid/costs/tiling.hpp"
#include "grid/grid_view.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

// A gate is a cell of a tile's borders, numbered side by side. A corner is on two sides, and so is two gates.
inline constexpr int gates = straight_steps * Tiling::side;

struct alignas(64) TileCrossings {
  std::array<double, std::size_t{gates} * gates> distances;  // From one gate, to each; then from the next.
};

struct Crossings {
  std::shared_ptr<const TileCrossings> tiles{};  // In reading order.

  // Empty if the meter stopped. The caller has made sure of the memory.
  static Crossings build(const GridView& view, Meter& meter);

  explicit operator bool() const { return tiles != nullptr; }

  static std::size_t tiles_of(const Layout& map) {
    return static_cast<std::size_t>(Tiling(map).down) * Tiling(map).across;
  }
  static std::uint64_t bytes_for(const Layout& map) { return std::uint64_t{tiles_of(map)} * sizeof(TileCrossings); }
  static Work price_for(const Layout& map) { return tiles_of(map) * gates * work_of_a_tile * 3 / 4; }
};

}  // namespace fewest::grid
