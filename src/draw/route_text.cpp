#include "draw/route_text.hpp"

#include <algorithm>
#include <array>

#include "draw/grid_drawing.hpp"
#include "draw/outcome.hpp"

namespace fewest::show {

using grid::Cell;

void add_route(Record& record, const Journey& journey, const Units& units) {
  const grid::Route& route = journey.route;
  record.add_outcome(route.status, route.algorithm, route.stats);
  record.add("start", units.reading.to_file(journey.start)).add("goal", units.reading.to_file(journey.goal));
  if (!route) {
    record.add("message", why_not(route.status));
    return;
  }
  record.add("length", units.scaled(route.length()))
      .add("cost", units.scaled(route.cost))
      .add("optimal", route.optimal);
  if (units.reading.world) record.add("world_cost", route.cost * units.reading.world->resolution);
  if (route.nearest) record.add("nearest", true);
  record.add_list("waypoints", [&](auto add) {
    for (const Cell cell : route.waypoints) add(units.reading.to_file(cell));
  });
}

void add_path(Record& record, const grid::Route& route, const Units& units) {
  if (!route) return;
  record.add_list("path",
                  [&](auto add) { units.for_each_step(route, [&](Cell cell) { add(units.reading.to_file(cell)); }); });
  if (!units.reading.world) return;
  record.add_list("world_path", [&](auto add) {
    units.for_each_step(route, [&](Cell cell) {
      const grid::Point point = units.reading.world->centre_of(cell);
      add(std::array{point.x, point.y});
    });
  });
}

std::string verdict_of(const Journey& journey, const Units& units, const Style& style) {
  const grid::Route& route = journey.route;
  const std::string ends =
      fmt::format("from {} to {}, as {}", units.text_of(journey.start), units.text_of(journey.goal), units.axes());
  if (!route)
    return fmt::format("No route {}: {}.", ends,
                       route.status == Status::unreachable ? "they are not connected" : why_not(route.status));
  std::string length = support::counted(units.scaled(route.length()), "step");
  if (route.cost != static_cast<double>(route.length()) || units.world != nullptr)
    length += " costing " + units.text_of(route.cost);
  return fmt::format("{}{}: {} {}.",
                     route.nearest ? "The goal cannot be reached, so this goes to the nearest cell that can.\n" : "",
                     route.optimal ? "Shortest route" : "A route, not proven shortest", style.paint(length, "1"), ends);
}

void print_summary(Output& out, const Journey& journey, const Units& units, const Style& style) {
  const grid::Route& route = journey.route;
  out.print("{}\n", verdict_of(journey, units, style));
  if (fits(units.reading.map, style)) {
    draw_route(out, units.reading.map, route.waypoints, journey.start, journey.goal, style);
  } else if (route) {
    out.write("The map is too large to draw here: -o route.png draws it, and --print path lists the route.\n");
  }
  if (route.algorithm != "none") out.print("{}\n", effort(route.algorithm, route.stats));
}

void print_line(Output& out, const Journey& journey, const Units& units, std::optional<double> other_cost) {
  const grid::Route& route = journey.route;
  out.print("{} to {}{}: {}", units.text_of(journey.start), units.text_of(journey.goal),
            route.nearest ? ", the nearest" : "",
            route ? units.text_of(route.cost) : std::string(why_not(route.status)));
  out.write(other_cost ? fmt::format(", but the scenario says {}\n", cost_text(*other_cost)) : "\n");
}

// A diagonal step is two letters, so a route that has any is written with spaces.
void print_moves(Output& out, const grid::Route& route, const Units& units) {
  const auto slants = [](Cell a, Cell b) { return a.row != b.row && a.col != b.col; };
  const bool spaced = std::ranges::adjacent_find(route.waypoints, slants) != route.waypoints.end();
  std::string_view gap;
  Cell before = route.waypoints.front();
  units.for_each_step(route, [&](Cell cell) {
    const Cell step = grid::heading(std::exchange(before, cell), cell);
    if (step == Cell{}) return;
    out.write(std::exchange(gap, spaced ? " " : ""));
    if (step.row != 0) out.write(step.row < 0 ? "U" : "D");
    if (step.col != 0) out.write(step.col < 0 ? "L" : "R");
  });
  out.write("\n");
}

void print_path(Output& out, const grid::Route& route, const Units& units) {
  units.for_each_step(route, [&](Cell cell) { out.print("{}\n", units.text_of(cell)); });
}

}  // namespace fewest::show
