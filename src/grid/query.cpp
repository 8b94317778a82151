#include "grid/query.hpp"

#include <fmt/core.h>

#include <fewest/search/error.hpp>

#include "grid/map_data.hpp"

namespace fewest::grid {
namespace {

// Steps are counted, and multiplied once, so that rounding does not build up along a route.
double cost_of(const Waypoints& route, const Ground& ground) {
  double straight = 0;
  double diagonal = 0;
  if (ground.weights == nullptr) {
    for (std::size_t i = 1; i < route.size(); ++i) {
      const Span span(route[i - 1], route[i]);
      straight += span.straight;
      diagonal += span.diagonal;
    }
  } else {
    Cell before = route.front();
    for_each_cell(route, [&](Cell cell) {
      if (cell == before) return;
      (cell.row != before.row && cell.col != before.col ? diagonal : straight) +=
          ground.weights[ground.open.index(cell)];
      before = cell;
    });
  }
  return straight + diagonal * ground.diagonal_cost;
}

}  // namespace

std::int64_t Route::length() const {
  std::int64_t total = 0;
  for (std::size_t i = 1; i < waypoints.size(); ++i) total += Span(waypoints[i - 1], waypoints[i]).steps();
  return total;
}

std::vector<Cell> Route::cells() const {
  std::vector<Cell> all;
  all.reserve(static_cast<std::size_t>(length()) + 1);
  for_each_cell(waypoints, [&](Cell cell) { all.push_back(cell); });
  return all;
}

void keep_open(const BitGrid& open, const Ends& ends, const char* role, std::vector<Cell>& kept) {
  if (ends.cells().empty()) throw Error(fmt::format("{} is missing: the list of cells is empty", role));
  kept.clear();
  for (const Cell cell : ends.cells()) {
    require_inside(open, cell, role);
    if (open.at(cell)) kept.push_back(cell);
  }
}

void set_waypoints(Route& route, Waypoints waypoints, const Ground& ground) {
  if (waypoints.empty()) return;
  route.status = Status::found;
  route.optimal = true;
  route.cost = cost_of(waypoints, ground);
  route.waypoints = std::move(waypoints);
}

}  // namespace fewest::grid
