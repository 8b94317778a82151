#include "grid/router/query.hpp"

#include <fmt/core.h>

#include <utility>

#include <fewest/search/error.hpp>

#include "grid/map_data.hpp"

namespace fewest::grid {
namespace {

// Steps are counted, and multiplied once, so that rounding does not build up along a route.
double cost_of(const Route& route, const GridView& view) {
  double straight = 0;
  double diagonal = 0;
  if (view.weights == nullptr) {
    const OctileSteps count = steps_of(route.waypoints);
    straight = count.straight;
    diagonal = count.diagonal;
  } else {
    Cell before = route.waypoints.front();
    route.for_each_cell([&](Cell cell) {
      if (cell == before) return;
      const bool is_diagonal = cell.row != before.row && cell.col != before.col;
      (is_diagonal ? diagonal : straight) += view.step_weight(view.open.index(before), view.open.index(cell));
      before = cell;
    });
  }
  return straight + diagonal * view.diagonal_cost;
}

}  // namespace

void require_ends(const Layout& layout, std::span<const Cell> ends, const char* role) {
  if (ends.empty())
    throw Error(ErrorCode::missing_ends, fmt::format("{} is missing: the list of cells is empty", role));
  for (const Cell cell : ends) require_inside(layout, cell, role);
}

void set_waypoints(Route& route, Waypoints waypoints, const GridView& view) {
  if (waypoints.empty()) return;
  route.status = Status::found;
  route.optimal = true;
  route.waypoints = std::move(waypoints);
  route.cost = cost_of(route, view);
}

}  // namespace fewest::grid
