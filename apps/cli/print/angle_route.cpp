#include "cli/print/angle_route.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>

#include "cli/print/route_words.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

// Of the cells that a position touches, an open one if there is any.
grid::Cell cell_to_mark(const io::Coordinates& coordinates, grid::Position position) {
  constexpr double hair = grid::Position::grain / 4;
  for (const double down : {hair, -hair}) {
    for (const double across : {hair, -hair}) {
      const grid::Cell cell = coordinates.cell_holding({position.row + down, position.col + across});
      if (coordinates.reading().map.is_open(cell)) return cell;
    }
  }
  return coordinates.cell_holding(position);
}

// Each line has an arrow in each row or column that it crosses, for the nearest of eight directions.
void print_lines_on_map(Output& out, const AngleJourney& journey) {
  const std::vector<grid::Position>& waypoints = journey.route.waypoints;
  std::map<grid::Cell, Glyph> glyphs;
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const grid::Position from = waypoints[i - 1], to = waypoints[i];
    const double span = std::max(std::abs(to.row - from.row), std::abs(to.col - from.col));
    const grid::Cell heading{static_cast<int>(std::lround((to.row - from.row) / span)),
                             static_cast<int>(std::lround((to.col - from.col) / span))};
    const auto arrows = static_cast<int>(std::ceil(span));
    for (int arrow = 0; arrow < arrows; ++arrow) {
      const double share = (arrow + 0.5) / arrows;
      const grid::Position on_the_line{std::lerp(from.row, to.row, share), std::lerp(from.col, to.col, share)};
      glyphs[cell_to_mark(journey.coordinates, on_the_line)] = {arrow_between({}, heading, out.style()),
                                                                ink::bold_yellow};
    }
  }
  glyphs[cell_to_mark(journey.coordinates, journey.start)] = start_glyph;
  glyphs[cell_to_mark(journey.coordinates, journey.goal)] = goal_glyph;
  print_map(out, journey.coordinates.reading().map,
            [&](grid::Cell cell) { return glyphs.contains(cell) ? glyphs[cell] : Glyph{}; });
}

}  // namespace

AngleJourney::AngleJourney(const grid::AnyAngleRoute& answer, grid::Position from, grid::Position to,
                           const MazeInput& input)
    : route(answer),
      start(answer ? answer.waypoints.front() : from),
      goal(answer ? answer.waypoints.back() : to),
      coordinates(input.coordinates) {
  if (answer || !answer.snapped) return;
  const auto used = input.ends_used_for<grid::Position>({from, to});
  start = used[0];
  goal = used[1];
}

void add_route(Record& record, const AngleJourney& journey) {
  const grid::AnyAngleRoute& route = journey.route;
  const std::optional<grid::World>& world = journey.coordinates.reading().world;
  record.add_outcome(route.status, route.algorithm, route.stats).add("start", journey.start).add("goal", journey.goal);
  if (route.snapped) record.add("snapped", true);
  if (!route) {
    record.add("message", why_not(route.status));
    return;
  }
  record.add("cost", route.cost).add("optimal", route.optimal);
  if (world) record.add("world_cost", route.cost * world->resolution);
  if (route.nearest) record.add("nearest", true);
  record.add("waypoints", route.waypoints);
}

void add_path(Record& record, const AngleJourney& journey) {
  if (!journey.route || !journey.coordinates.reading().world) return;
  const io::Coordinates world(journey.coordinates.reading(), io::Axes::world);
  record.add_list("world_waypoints", [&](auto add) {
    for (const grid::Position waypoint : journey.route.waypoints) add(world.place_of_position(waypoint));
  });
}

void print_verdict(Output& out, const AngleJourney& journey) {
  const grid::AnyAngleRoute& route = journey.route;
  const std::string ends = ends_text(journey.coordinates, journey.start, journey.goal);
  if (!print_caveats(out, route, ends)) return;
  out.write("Shortest route at any angle: ");
  out.paint(cost_text(journey.coordinates, route.cost), ink::bold);
  const std::size_t turns = std::max<std::size_t>(route.waypoints.size(), 2) - 2;
  out.print(" with {} {}.", support::counted(turns, "turn"), ends);
}

void print_summary(Output& out, const AngleJourney& journey) {
  print_verdict(out, journey);
  out.write("\n");
  print_map_and_effort(out, journey, [&] { print_lines_on_map(out, journey); });
}

void print_part(Output& out, const AngleJourney& journey, Print part) {
  assert(journey.route && (part == Print::cost || part == Print::path));
  if (part == Print::cost) return out.print("{}\n", journey.coordinates.distance_from_map(journey.route.cost));
  for (const grid::Position waypoint : journey.route.waypoints)
    out.print("{}\n", text_of(journey.coordinates, waypoint));
}

}  // namespace fewest::cli
