#include "tiles/pdb/partitions.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <map>
#include <string_view>
#include <utility>

namespace fewest::tiles {
namespace {

enum class Winding : std::uint8_t { by_rows, by_columns };

// The cells along a path that winds from the far end of the board to the top left corner.
std::vector<int> winding_path(Shape shape, Winding winding) {
  const bool by_rows = winding == Winding::by_rows;
  const int lines = by_rows ? shape.rows : shape.cols;
  const int length = by_rows ? shape.cols : shape.rows;
  std::vector<int> cells;
  for (int line = lines - 1; line >= 0; --line) {
    for (int step = 0; step < length; ++step) {
      const int along = line % 2 == 0 ? length - 1 - step : step;
      cells.push_back(by_rows ? line * shape.cols + along : along * shape.cols + line);
    }
  }
  return cells;
}

// Cuts a list of cells into patterns of `tiles` tiles. The last may have fewer.
Partition cut_into_patterns(const std::vector<int>& cells, int blank_home, int tiles) {
  Partition partition;
  for (const int cell : cells) {
    if (cell == blank_home) continue;
    if (partition.empty() || std::popcount(partition.back()) == tiles) partition.push_back(0);
    partition.back() |= cell_bit(cell);
  }
  return partition;
}

// A drawing has a letter for each cell's pattern, with the blank at the top left. If the blank's home is
// elsewhere, the corner joins that cell's pattern in its stead.
Partition partition_from_drawing(std::string_view drawing, int blank_home) {
  std::map<char, CellSet> patterns;
  int cell = 0;
  for (const char letter : drawing) {
    if (letter == ' ') continue;
    if (cell > 0) patterns[letter] |= cell_bit(cell == blank_home ? 0 : cell);
    ++cell;
  }
  Partition partition;
  for (const auto& [letter, pattern] : patterns) partition.push_back(pattern);
  return partition;
}

// On a board five cells wide, the pieces of a winding path are too thin.
std::vector<std::string_view> drawings_for_5x5(int tiles) {
  assert(tiles >= 5 && tiles <= 7);
  if (tiles == 5) return {".aabb aaabb cceeb ccedd ceddd"};
  if (tiles == 6) return {".aabb aaabb ccabb ccddd ccddd"};  // Korf and Felner, 2002.
  // The best pair of nine tried on random boards. A third partition saved no more than it cost.
  return {".aaab aaabb acdbb ccddd ccddd", ".aabb aaabb aabbb cccdd ccccd"};
}

// Distances that do not add up are greatest for tiles that are far from the blank's home, and far from each
// other. The patterns are the outermost tiles, the last rows and the first rows.
Partition multi_tile_patterns(const Puzzle& puzzle, int tiles) {
  const Shape shape = puzzle.shape;
  const int home = puzzle.blank_home;
  const auto first_pattern = [&](const std::vector<int>& cells) { return cut_into_patterns(cells, home, tiles)[0]; };
  const auto ring_then_cell = [&](int cell) {
    const int rows_away = std::abs(cell / shape.cols - home / shape.cols);
    const int cols_away = std::abs(cell % shape.cols - home % shape.cols);
    return std::pair(std::max(rows_away, cols_away), cell);
  };
  const std::vector<int> from_the_bottom = winding_path(shape, Winding::by_rows);
  const std::vector<int> from_the_top(from_the_bottom.rbegin(), from_the_bottom.rend());
  std::vector<int> from_the_outside = from_the_bottom;
  std::ranges::sort(from_the_outside, std::greater{}, ring_then_cell);
  return {first_pattern(from_the_outside), first_pattern(from_the_bottom), first_pattern(from_the_top)};
}

// Tiles whose homes are close get in each other's way the most, so a good additive pattern is compact.
std::vector<Partition> additive_partitions(const Puzzle& puzzle, int tiles) {
  const Shape shape = puzzle.shape;
  std::vector<Partition> partitions;
  if (shape.cols == 5) {
    for (const std::string_view drawing : drawings_for_5x5(tiles))
      partitions.push_back(partition_from_drawing(drawing, puzzle.blank_home));
  } else {
    partitions.push_back(cut_into_patterns(winding_path(shape, Winding::by_rows), puzzle.blank_home, tiles));
  }

  const bool has_one_view = puzzle.symmetries().size() == 1 && partitions.size() == 1;
  const bool is_exact = partitions.front().size() == 1;
  if (has_one_view && !is_exact) {
    // The columns of a board two cells wide are too thin, so its rows are cut from the other end instead.
    std::vector<int> other_path = winding_path(shape, shape.cols == 2 ? Winding::by_rows : Winding::by_columns);
    if (shape.cols == 2) std::ranges::reverse(other_path);
    partitions.push_back(cut_into_patterns(other_path, puzzle.blank_home, tiles));
  }
  return partitions;
}

}  // namespace

std::vector<Partition> partitions_for(const Puzzle& puzzle, int tiles) {
  assert(puzzle.shape.cols <= puzzle.shape.rows && puzzle.shape.cells() <= max_table_cells);
  if (puzzle.is_multi_tile()) return {multi_tile_patterns(puzzle, tiles)};
  return additive_partitions(puzzle, tiles);
}

}  // namespace fewest::tiles
