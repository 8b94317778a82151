#include "draw/pictures/centre_line.hpp"

#include <algorithm>
#include <cmath>

#include "grid/steps.hpp"

namespace fewest::show {
namespace {

using grid::Cell;

// Past this many cells, a pixel's distance from the wall cannot be seen.
constexpr std::int64_t most_cells = 20'000'000;

// Each cell's distance from the nearest wall or edge, by two passes of the 5-7 chamfer.
class Clearance {
 public:
  explicit Clearance(const grid::Map& map) : stride_(map.cols() + 2), fifths_((map.rows() + 2) * stride_) {
    for (Cell cell; cell.row < map.rows(); ++cell.row)
      for (cell.col = 0; cell.col < map.cols(); ++cell.col) fifths_[index(cell)] = map.is_open(cell) ? 60'000 : 0;
    const auto relax = [&](std::ptrdiff_t i, std::ptrdiff_t way) {
      if (fifths_[i] == 0) return;
      const std::ptrdiff_t behind = i - way * stride_;
      const int nearest =
          std::min({fifths_[i - way] + 5, fifths_[behind] + 5, fifths_[behind - 1] + 7, fifths_[behind + 1] + 7});
      fifths_[i] = static_cast<std::uint16_t>(std::min<int>(fifths_[i], nearest));
    };
    for (std::ptrdiff_t i = 0; i < std::ssize(fifths_); ++i) relax(i, 1);
    for (std::ptrdiff_t i = std::ssize(fifths_); i-- > 0;) relax(i, -1);
  }

  [[nodiscard]] double at(Cell cell) const { return fifths_[index(cell)] / 5.0; }

  // The clearance on the ridge that lies uphill of a cell.
  [[nodiscard]] double ridge(Cell cell) const {
    for (;;) {
      const Cell next = cell + std::ranges::max(grid::steps, {}, [&](Cell step) { return at(cell + step); });
      if (at(next) < at(cell) + 0.5) return at(cell);
      cell = next;
    }
  }

 private:
  [[nodiscard]] std::ptrdiff_t index(Cell cell) const { return (cell.row + 1) * stride_ + cell.col + 1; }

  std::ptrdiff_t stride_;
  std::vector<std::uint16_t> fifths_;
};

// The floor near the route, dearer towards the walls.
grid::Map band_about(const grid::Map& map, const std::vector<Cell>& route, const Clearance& clearance, double half) {
  grid::Field near;
  grid::Router(map).field(route, near, {}, 3 * half);
  grid::Map band = map;
  for (Cell cell; cell.row < map.rows(); ++cell.row)
    for (cell.col = 0; cell.col < map.cols(); ++cell.col)
      band.set_weight(cell, near.at(cell) ? std::pow(std::max(1.0, half / clearance.at(cell)), 3) : 0);
  return band;
}

std::vector<Point> smoothed(const std::vector<Cell>& cells, std::ptrdiff_t reach) {
  std::vector<Point> points;
  const std::ptrdiff_t last = std::ssize(cells) - 1;
  for (std::ptrdiff_t i = 0; points.empty() || i < last;) {
    if (!points.empty()) i = std::min(i + 1 + reach / 2, last);
    const std::ptrdiff_t span = std::min({reach, i, last - i});
    Point& mean = points.emplace_back();
    for (const Cell cell : std::span(cells).subspan(i - span, 2 * span + 1)) {
      mean.x += cell.col / static_cast<double>(2 * span + 1);
      mean.y += cell.row / static_cast<double>(2 * span + 1);
    }
  }
  return points;
}

}  // namespace

CentreLine turns_of(const std::vector<Cell>& waypoints) {
  CentreLine line;
  for (const Cell cell : waypoints)
    line.points.push_back({static_cast<double>(cell.col), static_cast<double>(cell.row)});
  return line;
}

CentreLine centre_line(const grid::Map& map, const grid::Route& route) {
  if (!route || std::int64_t{map.rows()} * map.cols() > most_cells) return turns_of(route.waypoints);
  const std::vector<Cell> cells = route.cells();
  const Clearance clearance(map);
  std::vector<double> ridges;
  for (std::size_t i = 0; i < cells.size(); i += 1 + cells.size() / 1000) ridges.push_back(clearance.ridge(cells[i]));
  std::ranges::sort(ridges);
  const double half = ridges[ridges.size() / 2];
  if (half < 1.5) return turns_of(route.waypoints);

  const grid::Map band = band_about(map, cells, clearance, half);
  const grid::Route middle = grid::Router(band, {.diagonals = grid::Diagonals::cut}).route(cells.front(), cells.back());
  if (!middle) return turns_of(route.waypoints);
  return {smoothed(middle.cells(), static_cast<std::ptrdiff_t>(half * 0.6)), 2 * half - 1};
}

}  // namespace fewest::show
