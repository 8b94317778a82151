#include "draw/page/ground.hpp"

#include <algorithm>

#include "draw/maps/backdrop.hpp"
#include "grid/map_data.hpp"

namespace fewest::draw {
namespace {

using grid::Cell;

// The page keeps a canvas with a pixel for each cell of the window, and phones allow no larger one than the first of
// these. Weights take 8 bytes a cell, and hardly deflate.
constexpr int largest_window = 4096;
constexpr int largest_weighted_window = 1200;

// As in web/viewer/data.js.
enum CellCode : std::uint8_t { floor_code, wall_code, water_code, shaded_code };

grid::CellRect window_about(const grid::Map& map, Cell centre) {
  const int side = map.has_weights() ? largest_weighted_window : largest_window;
  const int rows = std::min(map.rows(), side);
  const int cols = std::min(map.cols(), side);
  return {{std::clamp(centre.row - rows / 2, 0, map.rows() - rows),
           std::clamp(centre.col - cols / 2, 0, map.cols() - cols)},
          rows,
          cols};
}

Json overview_of(PageArchive& archive, const MapProblem& problem) {
  const Zoom zoom(problem.view.map(), Zoom::largest_page);
  const Bitmap bitmap = backdrop_of(problem.view, zoom, archive.meter(), problem.shaded);
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(bitmap.pixels.data()),
                        bitmap.pixels.size() * sizeof(Colour));
  return {{"shrink", zoom.shrink}, {"width", zoom.width}, {"height", zoom.height}, {"colours", archive.array(bytes)}};
}

}  // namespace

Json ground_of(PageArchive& archive, const MapProblem& problem, Cell centre) {
  const grid::Map& map = problem.view.map();
  const grid::Reading* const reading = reading_of(problem.view);
  const auto [corner, rows, cols] = window_about(map, centre);
  const bool has_weights = map.has_weights();
  std::vector<std::uint8_t> cells;
  std::vector<double> weights;
  for (int row = 0; row < rows && archive.meter().alive(); ++row) {
    for (int col = 0; col < cols; ++col) {
      const Cell cell{corner.row + row, corner.col + col};
      const bool is_open = map.is_open(cell);
      const bool is_no_wall =
          !is_open && (grid::MapData::of(map).is_water(cell) || (reading && reading->outside.is_open(cell)));
      cells.push_back(is_open ? floor_code : is_no_wall ? water_code : wall_code);
      if (has_weights) weights.push_back(is_open ? map.weight(cell) : 1);
    }
  }
  if (archive.meter().stopped()) return {};
  for (const Cell cell : problem.shaded) {
    const Cell within{cell.row - corner.row, cell.col - corner.col};
    if (within.row >= 0 && within.row < rows && within.col >= 0 && within.col < cols)
      cells[static_cast<std::size_t>(within.row) * cols + within.col] = shaded_code;
  }

  const WeightRange range(map, archive.meter());
  Json ground{{"top", corner.row},
              {"left", corner.col},
              {"rows", rows},
              {"cols", cols},
              {"cells", archive.array(cells)},
              {"weights", has_weights ? archive.array(weights) : Json()},
              {"least", range.least},
              {"most", range.most},
              {"isShaded", !problem.shaded.empty()}};
  if (is_over_a_picture(problem.view) || rows < map.rows() || cols < map.cols())
    ground["overview"] = overview_of(archive, problem);
  return ground;
}

}  // namespace fewest::draw
