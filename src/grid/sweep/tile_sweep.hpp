// 4-connected distances by vector code, 2.7 bytes for each cell of the tiles it touches.
//
// The map is cut into 16x16 tiles. A tile is relaxed as a whole and offers the distances beyond its
// edges to its neighbours, and tiles take their turns in order of the least distance offered. A
// tile that gets a better offer later is relaxed again, so the order affects only the speed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "grid/bit_grid.hpp"
#include "grid/outcome.hpp"
#include "grid/sweep/tile_kernel.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class TileSweep {
 public:
  // For the distances up to `limit`, or up to that of the nearest goal if there are goals.
  void begin(const BitGrid& open, std::span<const Cell> starts, std::span<const Cell> goals, std::uint32_t limit,
             Meter& meter);

  // It gives up where a queue is better: when the corridors wind too much, or distances near 65,535.
  // A flood may go on after an edit. Its distances are then right but for what a CellRepair mends.
  Outcome advance(const BitGrid& open, Meter& meter);

  // For a CellRepair. False if the distance is too great, or if the meter has no room for it.
  [[nodiscard]] bool set(const BitGrid& open, Cell cell, double distance, int direction, Meter& meter);
  void forget(Cell cell) { distance_of(slots_[place_of(cell)], cell) = Tile::far; }

  [[nodiscard]] std::optional<std::uint32_t> at(Cell cell) const {
    if (!layout_.contains(cell)) return std::nullopt;
    const std::uint32_t slot = slots_[place_of(cell)];
    if (slot == 0) return std::nullopt;
    const std::uint16_t distance = tiles_[slot].distances[line_of(cell.row)][line_of(cell.col)];
    return distance <= limit_ ? std::optional(distance) : std::nullopt;
  }

  // Calls `visit(cell, distance)` for each cell that has one.
  void for_each(auto visit) const {
    for (std::size_t slot = 1; slot < states_.size(); ++slot) {
      const Cell corner = corner_of(states_[slot].place);
      for (int row = 0; row < Tile::side; ++row)
        for (int col = 0; col < Tile::side; ++col)
          if (const std::uint16_t distance = tiles_[slot].distances[row][col]; distance <= limit_)
            visit(Cell{corner.row + row, corner.col + col}, distance);
    }
  }

 private:
  static constexpr std::uint32_t bucket_width = 8;  // Half a tile: fine enough that few tiles are relaxed twice.
  static constexpr std::uint16_t not_waiting = 0xFFFF;

  // A tile that has been touched.
  struct TileState {
    std::uint32_t place = 0;  // In the grid of tiles.
    std::uint16_t bucket = not_waiting;
    bool has_goal = false;
  };

  // An entry in a bucket's list. It is stale if its tile has moved to an earlier bucket.
  struct Waiting {
    std::uint32_t slot, next;
  };

  // Tiles have places in reading order, with a spare row above and below and a spare column.
  [[nodiscard]] std::uint32_t place_of(Cell cell) const {
    return (tile_of(cell.row) + 1) * static_cast<std::uint32_t>(across_) + tile_of(cell.col);
  }
  static std::uint32_t tile_of(int coordinate) { return static_cast<std::uint32_t>(coordinate) / Tile::side; }
  static std::uint32_t line_of(int coordinate) { return static_cast<std::uint32_t>(coordinate) % Tile::side; }
  [[nodiscard]] Cell corner_of(std::uint32_t place) const {
    return {(static_cast<int>(place) / across_ - 1) * Tile::side, static_cast<int>(place) % across_ * Tile::side};
  }

  std::uint16_t& distance_of(std::uint32_t slot, Cell cell) {
    return tiles_[slot].distances[line_of(cell.row)][line_of(cell.col)];
  }

  void reset(const Layout& layout);
  std::uint32_t touch(const BitGrid& open, std::uint32_t place, Meter& meter);
  void schedule(std::uint32_t slot, std::uint32_t distance);
  [[nodiscard]] bool offer_around(const BitGrid& open, std::uint32_t place, const std::array<Tile::Line, 4>& beyond,
                                  unsigned edges, Meter& meter);
  void tighten_limit(std::uint32_t place);
  [[nodiscard]] bool is_losing() const;

  TileKernel kernel_{};
  Layout layout_;
  int across_ = 0;  // Tiles in a row, with a spare one.
  std::uint32_t limit_ = 0;
  platform::ZeroArray<std::uint32_t> slots_;  // By place; 0 for an untouched tile.
  platform::ZeroArray<Tile> tiles_;           // By slot, in the order of touching.
  std::vector<TileState> states_;             // By slot.
  std::vector<std::uint32_t> buckets_;        // The first Waiting of each; 0 for none.
  std::vector<Waiting> waiting_;
  std::vector<std::pair<std::uint32_t, Cell>> goals_;  // By place.
  std::uint64_t open_cells_ = 0;                       // In the touched tiles.
  std::uint32_t bucket_ = 0;                           // Those before it are empty.
  std::uint64_t sweeps_ = 0;
};

}  // namespace fewest::grid
