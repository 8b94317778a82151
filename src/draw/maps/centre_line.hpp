// The line that is drawn for a route.
//
// A shortest route through a picture hugs the walls. For drawing, centre_line() finds the line through the same
// corridors that keeps to their middle: it searches a band about the route, in which cells cost more near a wall.
#pragma once

#include <vector>

#include <fewest/draw/maps.hpp>

#include "draw/canvas/drawing.hpp"

namespace fewest::draw {

struct RouteLine {
  std::vector<Point> points;  // In cells, with (0, 0) the centre of the first.
  double corridor = 1;        // The usual width of the corridors, in cells.
};

inline Point point_of(grid::Position position) { return {position.col, position.row}; }

RouteLine exact_line(const grid::Route& route);
RouteLine exact_line(const grid::AnyAngleRoute& route);
RouteLine centre_line(const grid::Map& map, const grid::Route& route, Meter& meter);

// A maze's picture gets the centre line. A robot's map is a picture too, but there the very cells of the route matter.
bool is_centred(const MapView& view);
RouteLine line_of(const MapView& view, const grid::Route& route, Meter& meter);

}  // namespace fewest::draw
