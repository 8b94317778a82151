#include "tiles/census/method.hpp"

#include <cmath>

#include "tiles/census/layer_counter.hpp"

namespace fewest::tiles {

// Half of all arrangements can, except that in a single line only the blank's place can change.
double solvable_boards(Shape shape) {
  if (shape.rows == 1 || shape.cols == 1) return shape.cells();
  double boards = 1;
  for (int factor = 3; factor <= shape.cells(); ++factor) boards *= factor;
  return boards;
}

CensusMethod choose_census_method(const Puzzle& puzzle, bool has_depth_limit, const CensusMemory& memory) {
  if (puzzle.shape.cols == 1) return CensusMethod::frontier;
  if (has_depth_limit && !memory.holds(plane_counter_bytes(puzzle))) return CensusMethod::frontier;
  return CensusMethod::bit_planes;
}

std::optional<double> forecast_frontier_bytes(const Puzzle& puzzle, std::span<const std::uint64_t> counts, int depth) {
  if (counts.size() < 3 || counts.back() < tiles_to_forecast_from / puzzle.shape.cells()) return std::nullopt;

  // Odd and even layers grow differently, so the growth is measured over two. It falls by about this factor with
  // each layer, and does so more slowly on a wide board in the single-tile metric.
  auto layer = static_cast<double>(counts.back());
  double growth = std::sqrt(layer / static_cast<double>(counts[counts.size() - 3]));
  const double slowing = !puzzle.is_multi_tile() && puzzle.shape.cols > 3 ? 0.992 : 0.98;
  for (auto next = std::ssize(counts); next <= depth; ++next) {
    growth *= slowing;
    if (growth <= 1) break;
    layer *= growth;
  }
  return frontier_counter_bytes(puzzle, layer);
}

}  // namespace fewest::tiles
