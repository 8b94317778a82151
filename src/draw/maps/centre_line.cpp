#include "draw/maps/centre_line.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "draw/maps/backdrop.hpp"
#include "grid/steps.hpp"

namespace fewest::draw {
namespace {

using grid::Cell;

// In a larger picture, a pixel's distance from the wall cannot be seen.
constexpr std::int64_t most_cells_centred = 20'000'000;

// Each cell's distance from the nearest wall or edge, by the two passes of a 5-7 chamfer distance transform: a
// straight step counts 5 and a diagonal one 7. It takes two bytes a cell, inside a frame of zeros.
class WallDistances {
 public:
  WallDistances(const grid::Map& map, Meter& meter) : stride_(map.cols() + 2), fifths_((map.rows() + 2) * stride_) {
    for_each_cell_of(map, meter, [&](Cell cell) { fifths_[index_of(cell)] = map.is_open(cell) ? far : 0; });
    for_each_cell_of(map, meter, [&](Cell cell) { relax(cell, 1); });
    const Cell last{map.rows() - 1, map.cols() - 1};
    for_each_cell_of(map, meter, [&](Cell cell) { relax(last - cell, -1); });
  }

  [[nodiscard]] double at(Cell cell) const { return static_cast<double>(fifths_[index_of(cell)]) / straight; }

  // The distance on the ridge that lies uphill of an open cell. That is half of the width of the cell's corridor.
  [[nodiscard]] double at_ridge(Cell cell) const {
    constexpr double least_rise = 0.5;  // A gentler slope runs along the ridge, and not up to it.
    for (;;) {
      const Cell next = cell + std::ranges::max(grid::steps, {}, [&](Cell step) { return at(cell + step); });
      if (at(next) < at(cell) + least_rise) return at(cell);
      cell = next;
    }
  }

 private:
  static constexpr int straight = 5;
  static constexpr int diagonal = 7;
  static constexpr std::uint16_t far = 60'000;  // No cell of a map within most_cells_centred is this far.

  [[nodiscard]] std::ptrdiff_t index_of(Cell cell) const { return (cell.row + 1) * stride_ + cell.col + 1; }

  // Looks at the four neighbours that a pass in this direction, 1 or -1, has already been to.
  void relax(Cell cell, std::ptrdiff_t direction) {
    const std::ptrdiff_t here = index_of(cell);
    if (fifths_[here] == 0) return;
    const std::ptrdiff_t row_before = here - direction * stride_;
    const int by_straight = std::min(fifths_[here - direction], fifths_[row_before]) + straight;
    const int by_diagonal = std::min(fifths_[row_before - 1], fifths_[row_before + 1]) + diagonal;
    fifths_[here] = static_cast<std::uint16_t>(std::min<int>({fifths_[here], by_straight, by_diagonal}));
  }

  std::ptrdiff_t stride_;
  std::vector<std::uint16_t> fifths_;
};

double median_half_width(const std::vector<Cell>& route, const WallDistances& distances) {
  constexpr std::size_t most_samples = 1000;
  std::vector<double> samples;
  for (std::size_t i = 0; i < route.size(); i += 1 + route.size() / most_samples)
    samples.push_back(distances.at_ridge(route[i]));
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

// The floor within a corridor and a half of the route. A cell's weight grows with the cube of its nearness to a wall,
// which outweighs what cutting a corner would save.
grid::Map band_about(const grid::Map& map, const std::vector<Cell>& route, const WallDistances& distances,
                     double half_width, Meter& meter) {
  grid::Field in_band;
  grid::Router(map).field(route, in_band, options_within(meter), 3 * half_width);
  grid::Map band = map;
  for_each_cell_of(map, meter, [&](Cell cell) {
    band.set_weight(cell, in_band.at(cell) ? std::pow(std::max(1.0, half_width / distances.at(cell)), 3) : 0);
  });
  return band;
}

// The moving mean of the cells within `reach`, which is less near the ends so that they stay where they are.
std::vector<Point> smoothed(const std::vector<Cell>& cells, std::size_t reach) {
  const std::size_t last = cells.size() - 1;
  const std::size_t stride = 1 + reach / 2;
  std::vector<Point> points;
  for (std::size_t i = 0; i < last; i += stride) {
    const std::size_t each_side = std::min({reach, i, last - i});
    const auto window = std::span(cells).subspan(i - each_side, 2 * each_side + 1);
    Point& mean = points.emplace_back();
    for (const Cell cell : window) {
      mean.x += cell.col / static_cast<double>(window.size());
      mean.y += cell.row / static_cast<double>(window.size());
    }
  }
  points.push_back(point_of(cells.back()));
  return points;
}

}  // namespace

RouteLine exact_line(const grid::Route& route) {
  RouteLine line;
  for (const Cell cell : route.waypoints) line.points.push_back(point_of(cell));
  return line;
}

// It touches walls, so it is drawn as if for a narrow corridor, and hides less of them.
RouteLine exact_line(const grid::AnyAngleRoute& route) {
  constexpr double corridor = 0.35;
  RouteLine line{{}, corridor};
  for (const grid::Position waypoint : route.waypoints) line.points.push_back(point_of(waypoint));
  return line;
}

RouteLine centre_line(const grid::Map& map, const grid::Route& route, Meter& meter) {
  constexpr double least_half_width = 1.5;  // A narrower corridor has no middle to keep to.
  constexpr double smoothing = 0.6;         // The reach of the moving mean, in half widths.
  if (!route || std::int64_t{map.rows()} * map.cols() > most_cells_centred) return exact_line(route);
  const std::vector<Cell> cells = route.cells();
  const WallDistances distances(map, meter);
  if (meter.stopped()) return {};
  const double half_width = median_half_width(cells, distances);
  if (half_width < least_half_width) return exact_line(route);

  const grid::Map band = band_about(map, cells, distances, half_width, meter);
  if (meter.stopped()) return {};
  const grid::Route middle =
      grid::Router(band, {.diagonals = grid::Diagonals::cut}).route(cells.front(), cells.back(), options_within(meter));
  if (!middle) return exact_line(route);
  return {smoothed(middle.cells(), static_cast<std::size_t>(smoothing * half_width)), 2 * half_width - 1};
}

bool is_centred(const MapView& view) { return is_over_a_picture(view) && !reading_of(view)->world; }

RouteLine line_of(const MapView& view, const grid::Route& route, Meter& meter) {
  return is_centred(view) ? centre_line(view.map(), route, meter) : exact_line(route);
}

}  // namespace fewest::draw
