// The members of grid::Reading and grid::World, which convert between a map's cells and its file's places.
#include <algorithm>
#include <cmath>

#include <fewest/grid/read.hpp>

namespace fewest::grid {

Cell Reading::to_map(Cell place) const {
  if (in_rooms) return {2 * place.row + 1, 2 * place.col + 1};
  if (gaps.empty() || !outside.is_open(place)) return place;
  return std::ranges::min(gaps, {}, [&](Cell gap) { return std::hypot(gap.row - place.row, gap.col - place.col); });
}

Cell Reading::to_file(Cell cell) const { return in_rooms ? Cell{cell.row / 2, cell.col / 2} : cell; }

namespace {

// Along a World's rows and up its columns, from its origin.
Point in_map_axes(const World& world, Point point) {
  const double x = point.x - world.origin.x;
  const double y = point.y - world.origin.y;
  return {x * std::cos(world.yaw) + y * std::sin(world.yaw),
          (y * std::cos(world.yaw) - x * std::sin(world.yaw)) * (world.is_south_up ? -1 : 1)};
}

}  // namespace

Point World::centre_of(Cell cell) const { return point_at(cell); }

Position World::position_at(Point point) const {
  const auto [across, up] = in_map_axes(*this, point);
  return {(origin_is_top_left ? 0 : rows) - up / resolution - 0.5, across / resolution - 0.5};
}

Point World::point_at(Position position) const {
  const double across = (position.col + 0.5) * resolution;
  const double rows_above_origin = (origin_is_top_left ? 0 : rows) - position.row - 0.5;
  const double up = rows_above_origin * (is_south_up ? -resolution : resolution);
  return {origin.x + across * std::cos(yaw) - up * std::sin(yaw),
          origin.y + across * std::sin(yaw) + up * std::cos(yaw)};
}

Cell World::cell_at(Point point) const {
  const auto whole_cells = [&](double distance) {
    constexpr double rounding_slack = 1e-9;  // So that 0.3 m, at 0.1 m a cell, is 3 cells and not 2.
    constexpr double far_outside = 1e9;      // It fits an int, with the number of rows added.
    const double cells = std::floor(distance / resolution + rounding_slack);
    return static_cast<int>(std::isnan(cells) ? -1 : std::clamp(cells, -far_outside, far_outside));
  };
  const auto [across, up] = in_map_axes(*this, point);
  return {origin_is_top_left ? whole_cells(-up) : rows - 1 - whole_cells(up), whole_cells(across)};
}

}  // namespace fewest::grid
