// An any-angle route as text and as JSON. These are the functions of route.hpp, for another kind of journey.
#pragma once

#include <fewest/grid/any_angle.hpp>

#include "cli/print/route.hpp"

namespace fewest::cli {

struct AngleJourney {
  AngleJourney(const grid::AnyAngleRoute& answer, grid::Position from, grid::Position to, const MazeInput& input);

  const grid::AnyAngleRoute& route;
  grid::Position start, goal;
  const io::Coordinates& coordinates;
};

void add_route(Record& record, const AngleJourney& journey);
void add_path(Record& record, const AngleJourney& journey);  // It has none, but may have waypoints in the world.

void print_verdict(Output& out, const AngleJourney& journey);
void print_summary(Output& out, const AngleJourney& journey);

// The cost, or the waypoints for a path.
void print_part(Output& out, const AngleJourney& journey, Print part);

}  // namespace fewest::cli
