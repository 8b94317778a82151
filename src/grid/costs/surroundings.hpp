#pragma once

#include "grid/costs/cost_kernel.hpp"

namespace fewest::grid {

// The distances from an open cell to the others of a tile that holds it, by routes within that tile.
class Surroundings {
 public:
  Surroundings(const CostKernel& kernel, const GridView& view, Cell cell)
      : Surroundings(kernel, view, cell, Tiling::tile_of(cell)) {}

  Surroundings(const CostKernel& kernel, const GridView& view, Cell cell, Cell tile)
      : tile_(tile), position_(kernel.position) {
    for (auto& row : distances_.at) row.fill(infinity);
    const Cell within = cell - Tiling::corner_of(tile);
    distances_.at[position_[within.row]][position_[within.col]] = 0;
    TileTurn turn{.tile = tile, .is_fresh = false, .distances = &distances_};
    for (int side = 0; side < straight_steps; ++side) turn.borders[side] = &borders_[side];
    Relaxed relaxed;
    kernel.relax(view, turn, relaxed);
  }

  [[nodiscard]] Cell tile() const { return tile_; }
  [[nodiscard]] const TileBorders& borders() const { return borders_; }
  [[nodiscard]] double at(Cell cell) const {
    const Cell within = cell - Tiling::corner_of(tile_);
    return distances_.at[position_[within.row]][position_[within.col]];
  }

 private:
  TileDistances distances_;
  TileBorders borders_{};
  Cell tile_;
  std::array<std::uint8_t, Tiling::side> position_;
};

}  // namespace fewest::grid
