#include "cli/print/route.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "cli/print/route_words.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

using grid::Cell;

// Each of the two is -1, 0 or 1.
Cell direction_between(Cell from, Cell to) {
  return {std::clamp(to.row - from.row, -1, 1), std::clamp(to.col - from.col, -1, 1)};
}

// Calls `visit(cell)` for each of the route's cells that the file counts.
void for_each_counted_cell(const Journey& journey, auto visit) {
  journey.route.for_each_cell([&](Cell cell) {
    if (journey.coordinates.is_counted(cell)) visit(cell);
  });
}

std::int64_t length_of(const Journey& journey) { return journey.coordinates.steps_from_map(journey.route.length()); }

std::int64_t places_on_shortest(const Journey& journey) {
  return std::ranges::count_if(journey.on_shortest, [&](Cell cell) { return journey.coordinates.is_counted(cell); });
}

// Each cell of the route has an arrow to the next, and those of other shortest routes have a dot.
void print_route_on_map(Output& out, const Journey& journey) {
  std::map<Cell, Glyph> glyphs;
  for (const Cell cell : journey.on_shortest) glyphs[cell] = {out.style().unicode ? "·" : ".", ink::bold_cyan};
  Cell before = journey.start;
  journey.route.for_each_cell([&](Cell cell) {
    glyphs[before] = {arrow_between(before, cell, out.style()), ink::bold_yellow};
    before = cell;
  });
  glyphs[journey.start] = start_glyph;
  glyphs[journey.goal] = goal_glyph;
  print_map(out, journey.coordinates.reading().map,
            [&](Cell cell) { return glyphs.contains(cell) ? glyphs[cell] : Glyph{}; });
}

// A diagonal step is two letters, so a route that has any is written with spaces.
void print_route_moves(Output& out, const Journey& journey) {
  const std::vector<Cell>& waypoints = journey.route.waypoints;
  const auto is_diagonal = [](Cell a, Cell b) { return a.row != b.row && a.col != b.col; };
  const bool is_spaced = std::ranges::adjacent_find(waypoints, is_diagonal) != waypoints.end();
  std::string_view gap;
  Cell before = waypoints.front();
  for_each_counted_cell(journey, [&](Cell cell) {
    const Cell step = direction_between(std::exchange(before, cell), cell);
    if (step == Cell{}) return;
    out.write(std::exchange(gap, is_spaced ? " " : ""));
    if (step.row != 0) out.write(step.row < 0 ? "U" : "D");
    if (step.col != 0) out.write(step.col < 0 ? "L" : "R");
  });
  out.write("\n");
}

}  // namespace

Journey::Journey(const grid::Route& answer, Cell from, Cell to, const MazeInput& input)
    : route(answer),
      start(answer ? answer.waypoints.front() : from),
      goal(answer ? answer.waypoints.back() : to),
      coordinates(input.coordinates),
      is_weighted(input.is_weighted()) {
  if (answer || !answer.snapped) return;
  const std::vector<Cell> used = input.ends_used_for<Cell>({from, to});
  start = used[0];
  goal = used[1];
}

void add_route(Record& record, const Journey& journey) {
  const grid::Route& route = journey.route;
  const grid::Reading& reading = journey.coordinates.reading();
  record.add_outcome(journey.status, route.algorithm, route.stats);
  record.add("start", reading.to_file(journey.start)).add("goal", reading.to_file(journey.goal));
  if (route.snapped) record.add("snapped", true);
  if (journey.status != Status::found) record.add("message", why_not(journey.status));
  if (!route) return;
  record.add("length", length_of(journey)).add("cost", cost_in_file(reading, route.cost)).add("optimal", route.optimal);
  if (reading.world) record.add("world_cost", route.cost * reading.world->resolution);
  if (route.nearest) record.add("nearest", true);
  if (!journey.on_shortest.empty()) record.add("on_shortest", places_on_shortest(journey));
  record.add_places("waypoints", route.waypoints, reading);
}

void add_path(Record& record, const Journey& journey) {
  if (!journey.route) return;
  const grid::Reading& reading = journey.coordinates.reading();
  record.add_list("path",
                  [&](auto add) { for_each_counted_cell(journey, [&](Cell cell) { add(reading.to_file(cell)); }); });
  if (!reading.world) return;
  const io::Coordinates world(reading, io::Axes::world);
  record.add_list("world_path",
                  [&](auto add) { for_each_counted_cell(journey, [&](Cell cell) { add(world.place_of(cell)); }); });
}

void print_verdict(Output& out, const Journey& journey) {
  const grid::Route& route = journey.route;
  const io::Coordinates& coordinates = journey.coordinates;
  const std::string ends = ends_text(coordinates, journey.start, journey.goal);
  if (!print_caveats(out, route, ends)) return;

  std::string length = support::counted(length_of(journey), "step");
  if (route.cost != static_cast<double>(route.length()) || is_in_world(coordinates))
    length += (journey.is_weighted && is_in_world(coordinates) ? " with a weighted cost of " : " costing ") +
              cost_text(coordinates, route.cost);
  out.write(route.optimal ? "Shortest route: " : "A route, not proven shortest: ");
  out.paint(length, ink::bold);
  out.print(" {}.", ends);
}

void print_summary(Output& out, const Journey& journey) {
  print_verdict(out, journey);
  out.write("\n");
  if (!journey.on_shortest.empty()) {
    out.print("Some shortest route passes through each of {}.\n",
              support::counted(places_on_shortest(journey), journey.coordinates.reading().in_rooms ? "room" : "cell"));
  }
  print_map_and_effort(out, journey, [&] { print_route_on_map(out, journey); });
}

void print_part(Output& out, const Journey& journey, Print part) {
  assert(journey.route);
  if (part == Print::length) return out.print("{}\n", length_of(journey));
  if (part == Print::cost) return out.print("{}\n", journey.coordinates.distance_from_map(journey.route.cost));
  if (part == Print::moves) return print_route_moves(out, journey);
  for_each_counted_cell(journey, [&](Cell cell) {
    out.write(journey.coordinates.text_of(cell));
    out.write("\n");
  });
}

}  // namespace fewest::cli
