// A lower bound for the multi-tile metric from pattern databases: the largest distance in any of several
// views. A view is one database, and a symmetry that keeps the goal to see the board through.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tiles/frame.hpp"
#include "tiles/pdb/multi_tile_pdb.hpp"

namespace fewest::tiles {

struct MultiTileView {
  std::shared_ptr<const MultiTilePdb> database;
  std::array<std::uint8_t, max_pattern_tiles> tiles{};  // The board's tile that stands for each of the pattern's.
  std::array<std::uint8_t, max_table_cells> turned{};   // For each cell of the board, that cell in the view.
};

struct MultiTileHeuristic {
  static constexpr std::size_t max_views = 8;  // A search node has a byte for each.

  MultiTileHeuristic(const Puzzle& canonical, std::span<const std::shared_ptr<const MultiTilePdb>> databases);

  Puzzle puzzle;
  std::vector<MultiTileView> views;
};

}  // namespace fewest::tiles
