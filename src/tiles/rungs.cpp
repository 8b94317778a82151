#include "tiles/rungs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiles/partitions.hpp"

namespace fewest::tiles {
namespace {

// Measured.
constexpr double price_per_plane = 60;
constexpr double price_per_built_byte = 0.28;
constexpr double price_per_loaded_byte = 0.003;

constexpr double most_table_bytes = 1e9;

double planes_for(const Puzzle& puzzle, int tiles) {
  const Shape shape = puzzle.shape;
  const auto sets = static_cast<double>(choose(shape.cells(), tiles));
  if (puzzle.metric == Metric::multi_tile) return sets * (shape.cells() - tiles);
  // The more of the board a pattern covers, the more regions it cuts the rest into.
  const double cover = static_cast<double>(tiles) / shape.cells();
  return sets * (1 + (shape.cols == 2 ? 14 : 7) * cover * cover);
}

double bytes_for(const Puzzle& puzzle, int tiles) {
  double plane_bytes = puzzle.metric == Metric::multi_tile ? 32 : 16;
  for (int factor = Orders::block_tiles + 1; factor <= tiles; ++factor) plane_bytes *= factor;
  return planes_for(puzzle, tiles) * plane_bytes;
}

}  // namespace

std::vector<CellSet> Rung::patterns() const {
  std::vector<CellSet> all;
  for (const Partition& partition : partitions)
    for (const CellSet pattern : partition)
      if (std::ranges::find(all, pattern) == all.end()) all.push_back(pattern);
  return all;
}

std::vector<Rung> rungs_for(const Puzzle& puzzle) {
  std::vector<Rung> rungs;
  if (puzzle.shape.cells() > max_table_cells || puzzle.shape.cols < 2) return rungs;
  const int most = std::min(max_pattern_tiles, puzzle.shape.cells() - 1);
  for (int tiles = std::min(Orders::block_tiles, most); tiles <= most && bytes_for(puzzle, tiles) <= most_table_bytes;
       ++tiles) {
    const std::vector<Partition> partitions = partitions_for(puzzle, tiles);
    // Where tables are large, the first partition alone is a step on the way, and fits in less memory.
    if (partitions.size() > 1 && bytes_for(puzzle, tiles) > most_table_bytes / 4) rungs.push_back({{partitions[0]}});
    rungs.push_back({partitions});
  }
  return rungs;
}

std::string table_name(const Puzzle& puzzle, CellSet pattern) {
  return fmt::format("{}x{}-blank{}-{}tiles-{:x}{}", puzzle.shape.rows, puzzle.shape.cols, puzzle.home,
                     std::popcount(pattern), pattern, puzzle.metric == Metric::multi_tile ? "-mtm" : "");
}

double table_bytes(const Puzzle& puzzle, CellSet pattern) { return bytes_for(puzzle, std::popcount(pattern)); }

double build_price(const Puzzle& puzzle, CellSet pattern) {
  const double price = planes_for(puzzle, std::popcount(pattern)) * price_per_plane +
                       table_bytes(puzzle, pattern) * price_per_built_byte;
  return puzzle.metric == Metric::multi_tile ? price / 3 : price;  // Its nodes are slower.
}

double load_price(const Puzzle& puzzle, CellSet pattern) {
  return table_bytes(puzzle, pattern) * price_per_loaded_byte;
}

}  // namespace fewest::tiles
