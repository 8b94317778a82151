// Tiles whose homes are close get in each other's way the most, so a good pattern is compact.
#include "tiles/partitions.hpp"

#include <algorithm>
#include <map>
#include <string_view>

namespace fewest::tiles {
namespace {

// The cells along a snake from the far end of the board to the corner nearest the blank's home.
std::vector<int> snake(Shape shape, bool by_rows) {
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

Partition runs_of(const std::vector<int>& cells, int home, int tiles) {
  Partition partition;
  for (const int cell : cells) {
    if (cell == home) continue;
    if (partition.empty() || std::popcount(partition.back()) == tiles) partition.push_back(0);
    partition.back() |= only(cell);
  }
  return partition;
}

// A letter for each cell's pattern, drawn for a blank at the top left. With the blank elsewhere,
// the corner takes that cell's place.
Partition drawn(std::string_view drawing, int home) {
  std::map<char, CellSet> patterns;
  int cell = 0;
  for (const char letter : drawing) {
    if (letter == ' ') continue;
    if (cell > 0) patterns[letter] |= only(cell == home ? 0 : cell);
    ++cell;
  }
  Partition partition;
  for (const auto& [letter, pattern] : patterns) partition.push_back(pattern);
  return partition;
}

// A snake's runs are too thin on a board five wide.
std::vector<std::string_view> drawings_for_5x5(int tiles) {
  if (tiles == 5) return {".aabb aaabb cceeb ccedd ceddd"};
  if (tiles == 6) return {".aabb aaabb ccabb ccddd ccddd"};  // Korf and Felner, 2002.
  // The best pair of nine tried on random boards. A third partition saved no more than it cost.
  return {".aaab aaabb acdbb ccddd ccddd", ".aabb aaabb aabbb cccdd ccccd"};
}

// Distances that do not add up are greatest for tiles that are far from the blank's home, and far
// from each other.
Partition patterns_for_runs(const Puzzle& puzzle, int tiles) {
  const Shape shape = puzzle.shape;
  std::vector<int> rows = snake(shape, true);
  std::vector<int> fringe = rows;
  const auto ring = [&](int cell) {
    return std::pair(-std::max(std::abs(cell / shape.cols - puzzle.home / shape.cols),
                               std::abs(cell % shape.cols - puzzle.home % shape.cols)),
                     -cell);
  };
  std::ranges::sort(fringe, {}, ring);
  Partition patterns{runs_of(fringe, puzzle.home, tiles)[0], runs_of(rows, puzzle.home, tiles)[0]};
  std::ranges::reverse(rows);
  patterns.push_back(runs_of(rows, puzzle.home, tiles)[0]);
  return patterns;
}

}  // namespace

std::vector<Partition> partitions_for(const Puzzle& puzzle, int tiles) {
  if (puzzle.metric == Metric::multi_tile) return {patterns_for_runs(puzzle, tiles)};
  const Shape shape = puzzle.shape;
  const bool lopsided = puzzle.symmetries().size() == 1;
  std::vector<Partition> partitions;
  if (shape.cols == 5) {
    for (const std::string_view drawing : drawings_for_5x5(tiles)) partitions.push_back(drawn(drawing, puzzle.home));
  } else {
    partitions.push_back(runs_of(snake(shape, true), puzzle.home, tiles));
  }
  if (lopsided && partitions.size() == 1 && partitions.front().size() > 1) {
    std::vector<int> other = snake(shape, shape.cols == 2);
    if (shape.cols == 2) std::ranges::reverse(other);
    partitions.push_back(runs_of(other, puzzle.home, tiles));
  }
  return partitions;
}

}  // namespace fewest::tiles
