// The vector code of the tile sweep, compiled for each instruction set and chosen at run time.
#pragma once

#include <array>
#include <cstdint>

namespace fewest::grid {

// 16x16 cells.
struct alignas(32) Tile {
  static constexpr int side = 16;
  static constexpr std::uint16_t far = 0xFFFF;  // Blocked, or not reached yet.

  using Line = std::array<std::uint16_t, side>;
  using Lines = std::array<Line, side>;

  Lines distances;  // By row.
  Line open;        // For each row, a bit for each column.

  // The least distance known for each cell along the right, bottom, left and top edges: its own,
  // or one that a neighbour has offered. Blocked cells hold 0, which no offer improves on.
  std::array<Line, 4> edges;
};

struct TileKernel {
  // Makes a tile whose `open` is set into one that nothing has reached.
  void (*clear)(Tile& tile);

  // Takes in the offers at the edges, and makes the distances consistent within the tile. Gives
  // the distances one step beyond each edge, and returns how many sweeps it took.
  int (*relax)(Tile& tile, std::array<Tile::Line, 4>& beyond, unsigned& edges_reached);

  // Lowers an edge to the offer. Returns the least distance that improved: `far` if none did, and
  // 0 if any is so near `far` that the tile might overflow.
  std::uint16_t (*offer)(const Tile::Line& offer, Tile::Line& edge);
};

TileKernel tile_kernel();

}  // namespace fewest::grid
