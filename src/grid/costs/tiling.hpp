// A map cut into tiles of 16x16 cells, each of which shares its four borders with its neighbours.
//
// Every step then lies within one tile, so a tile can be relaxed alone, and all that it learns from
// its neighbours or tells them is the distances along those borders.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "grid/areas.hpp"

namespace fewest::grid {

using Place = std::uint32_t;  // A tile's number, in reading order.

struct Tiling {
  static constexpr int side = 16;
  static constexpr int pitch = side - 1;

  Tiling() = default;
  explicit Tiling(const Layout& map) : down((map.rows + pitch - 1) / pitch), across((map.cols + pitch - 1) / pitch) {}

  int down = 0;
  int across = 0;

  // There is a spare row and a spare column of places, which hold the last tiles' far borders.
  [[nodiscard]] std::size_t places() const { return static_cast<std::size_t>(down + 1) * (across + 1); }
  [[nodiscard]] Place place(Cell tile) const { return static_cast<Place>(tile.row * (across + 1) + tile.col); }
  [[nodiscard]] Cell tile(Place place) const {
    return {static_cast<int>(place) / (across + 1), static_cast<int>(place) % (across + 1)};
  }
  [[nodiscard]] bool contains(Cell tile) const {
    return tile.row >= 0 && tile.row < down && tile.col >= 0 && tile.col < across;
  }

  // A cell on a border belongs to the tile below it or to its right.
  static Cell tile_of(Cell cell) { return {cell.row / pitch, cell.col / pitch}; }
  static Cell corner_of(Cell tile) { return tile * pitch; }

  // The tiles that hold any cell of an area.
  static CellRect tiles_with(CellRect area) {
    const Cell first = tile_of({std::max(area.corner.row - 1, 0), std::max(area.corner.col - 1, 0)});
    const Cell last = tile_of(area.corner + Cell{area.rows - 1, area.cols - 1});
    return {first, last.row - first.row + 1, last.col - first.col + 1};
  }

  // Calls `visit(tile)` for each of the one, two or four tiles that hold a cell.
  static void for_each_tile_with(Cell cell, auto visit) { for_each_cell_in(tiles_with({cell, 1, 1}), visit); }

  // Each place has two borders, its top and its left. A side is a straight direction.
  [[nodiscard]] std::size_t borders() const { return 2 * places(); }
  [[nodiscard]] std::size_t border(Cell tile, int side_of_tile) const {
    const Cell owner{tile.row + (side_of_tile == south ? 1 : 0), tile.col + (side_of_tile == east ? 1 : 0)};
    return 2 * std::size_t{place(owner)} + (is_upright(side_of_tile) ? 1 : 0);
  }
  static constexpr bool is_upright(int side_of_tile) { return side_of_tile == east || side_of_tile == west; }

  // A border's cells are counted downwards, or to the right.
  static Cell cell_on(Cell tile, int side_of_tile, int along) {
    const int line = side_of_tile == east || side_of_tile == south ? pitch : 0;
    return corner_of(tile) + (is_upright(side_of_tile) ? Cell{along, line} : Cell{line, along});
  }

  bool operator==(const Tiling&) const = default;
};

// The distances of a border's cells. The bits of infinity are flipped in each, so that fresh memory is unreached.
struct alignas(64) Border {
  static constexpr std::uint64_t flipped = std::bit_cast<std::uint64_t>(infinity);

  std::array<std::uint64_t, Tiling::side> bits;

  [[nodiscard]] double operator[](int along) const { return std::bit_cast<double>(bits[along] ^ flipped); }
  void set(int along, double distance) { bits[along] = std::bit_cast<std::uint64_t>(distance) ^ flipped; }
};

}  // namespace fewest::grid
