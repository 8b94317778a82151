// The distances of a cost sweep. Only the tiles that it has touched take memory: 11.4 bytes a cell.
//
// A cell on a border has a copy in each tile that holds it, and in the Border that they share. While
// news is on its way the copies differ, and the least of them is the cell's distance.
#pragma once

#include <cstdint>
#include <vector>

#include "grid/costs/arena.hpp"
#include "grid/costs/cost_kernel.hpp"
#include "grid/costs/paged_array.hpp"
#include "grid/repair/worklist.hpp"

namespace fewest::grid {

class SweptTiles {
 public:
  // Leaves every cell unreached.
  void reset(const Layout& map, const CostKernel& kernel, bool will_fill_the_map);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] std::size_t touched() const { return touched_.size(); }
  [[nodiscard]] bool is_touched(Place place) const { return states_.read(place).store != nullptr; }

  // Each of these two touches the tile, and is false if the meter has no room for that.
  [[nodiscard]] bool set_start(Cell cell, Meter& meter);
  [[nodiscard]] bool prepare_turn(Place place, bool wants_directions, TileTurn& turn, Meter& meter);

  std::byte* block_to_begin() { return arena_.block_to_begin(); }

  [[nodiscard]] double distance_in(Cell tile, Cell cell) const {
    const TileStore* const store = store_of(tile);
    return store != nullptr ? in(store->distances, cell - Tiling::corner_of(tile)) : infinity;
  }
  [[nodiscard]] double least_distance(Cell cell) const;
  [[nodiscard]] const Border& border(Cell tile, int side) { return *border_of(tile, side); }

  // Of a cell that is not a start, and that a finished sweep with directions has reached.
  [[nodiscard]] Cell predecessor(Cell cell) const;

  // Calls `visit(cell, distance)` for each cell that is no farther than `limit`, once a sweep has finished.
  void for_each(double limit, auto visit) const {
    for (const Place place : touched_) {
      const Cell corner = Tiling::corner_of(tiling_.tile(place));
      const TileDistances& distances = states_.read(place).store->distances;
      for (int row = 0; row < Tiling::pitch; ++row)
        for (int col = 0; col < Tiling::pitch; ++col)
          if (const double distance = in(distances, {row, col}); distance <= limit)
            visit(corner + Cell{row, col}, distance);
    }
  }

  // These two are the raising of repair/changes.hpp, for a cell whose least distance is finite.
  [[nodiscard]] bool is_supported(const GridView& view, Cell cell, double distance) const;
  void forget(const GridView& view, Cell cell, double distance, Worklist& suspects);

 private:
  struct TileStore {
    TileDistances distances;
    TileDirections directions;
  };

  using BorderPair = std::array<Border, 2>;  // A place's top and left.

  // Each is null until it is needed.
  struct TileState {
    TileStore* store = nullptr;
    BorderPair* borders = nullptr;
  };

  template <class T>
  [[nodiscard]] T in(const TileOf<T>& tile, Cell within) const {
    return tile.at[position_[within.row]][position_[within.col]];
  }
  double& in(TileDistances& tile, Cell within) const { return tile.at[position_[within.row]][position_[within.col]]; }
  [[nodiscard]] TileStore* store_of(Cell tile) const { return states_.read(tiling_.place(tile)).store; }

  TileStore* touch(Place place, Meter& meter);
  Border* border_of(Cell tile, int side);

  Layout layout_;
  Tiling tiling_;
  std::array<std::uint8_t, Tiling::side> position_{};
  Arena arena_;
  PagedArray<TileState> states_;  // By place.
  std::vector<Place> touched_;    // Those with a store.
  std::vector<Place> bordered_;   // Those with borders.
};

}  // namespace fewest::grid
