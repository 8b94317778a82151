#include "tiles/pdb/levels.hpp"

#include <algorithm>

namespace fewest::tiles {
namespace {

// In nodes of the single-tile search, as measured.
constexpr double cost_per_built_plane = 60;
constexpr double cost_per_built_byte = 0.28;
constexpr double cost_per_loaded_byte = 0.003;
constexpr double cost_of_a_multi_tile_node = 3;

constexpr double largest_database_bytes = 1e9;

// A level whose databases are larger than this is also offered with its first partition alone, as a step on
// the way that fits in less memory.
constexpr double large_database_bytes = largest_database_bytes / 4;

double estimated_planes(const Puzzle& puzzle, int tiles) {
  const Shape shape = puzzle.shape;
  const auto placements = static_cast<double>(choose(shape.cells(), tiles));
  if (puzzle.is_multi_tile()) return placements * (shape.cells() - tiles);
  // The more of the board a pattern covers, the more regions it cuts the rest into. The curve is a fit, and is
  // twice as steep for a board two cells wide, which any two tiles can cut across.
  const double steepness = shape.cols == 2 ? 14 : 7;
  const double cover = static_cast<double>(tiles) / shape.cells();
  const double regions_per_placement = 1 + steepness * cover * cover;
  return placements * regions_per_placement;
}

double bytes_with_tiles(const Puzzle& puzzle, int tiles) {
  const double bits_per_entry = puzzle.is_multi_tile() ? 2 : 1;
  const double plane_bytes = bits_per_entry * Orders::set_bytes(tiles, Orders::FirstPair::distinct);
  return estimated_planes(puzzle, tiles) * plane_bytes;
}

}  // namespace

std::vector<PdbLevel> levels_for(const Puzzle& puzzle) {
  std::vector<PdbLevel> levels;
  if (puzzle.shape.cells() > max_table_cells || puzzle.shape.cols < 2) return levels;
  const int most_tiles = std::min(max_pattern_tiles, puzzle.shape.cells() - 1);
  // A plane is never less than one block, so smaller patterns would save little.
  const int fewest_tiles = std::min(Orders::block_tiles, most_tiles);
  for (int tiles = fewest_tiles; tiles <= most_tiles; ++tiles) {
    const double bytes = bytes_with_tiles(puzzle, tiles);
    if (bytes > largest_database_bytes) break;
    const std::vector<Partition> partitions = partitions_for(puzzle, tiles);
    if (partitions.size() > 1 && bytes > large_database_bytes) levels.push_back({{partitions[0]}});
    levels.push_back({partitions});
  }
  return levels;
}

std::vector<CellSet> patterns_of(std::span<const PdbLevel> levels) {
  std::vector<CellSet> patterns;
  for (const PdbLevel& level : levels)
    for (const Partition& partition : level.partitions)
      for (const CellSet pattern : partition)
        if (std::ranges::find(patterns, pattern) == patterns.end()) patterns.push_back(pattern);
  return patterns;
}

double estimated_bytes(const Puzzle& puzzle, CellSet pattern) {
  return bytes_with_tiles(puzzle, std::popcount(pattern));
}

double build_cost(const Puzzle& puzzle, CellSet pattern) {
  const double cost = estimated_planes(puzzle, std::popcount(pattern)) * cost_per_built_plane +
                      estimated_bytes(puzzle, pattern) * cost_per_built_byte;
  return puzzle.is_multi_tile() ? cost / cost_of_a_multi_tile_node : cost;
}

double load_cost(const Puzzle& puzzle, CellSet pattern) {
  return estimated_bytes(puzzle, pattern) * cost_per_loaded_byte;
}

}  // namespace fewest::tiles
