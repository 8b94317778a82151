// A shortest route through a picture hugs the walls. For drawing, this finds the line through the
// same corridors that keeps to their middle.
#pragma once

#include <vector>

#include <fewest/grid/router.hpp>

#include "draw/pictures/drawing.hpp"

namespace fewest::show {

struct CentreLine {
  std::vector<Point> points;  // In cells, with (0, 0) the centre of the first.
  double corridor = 1;        // The usual width of the corridors.
};

CentreLine turns_of(const std::vector<grid::Cell>& waypoints);
CentreLine centre_line(const grid::Map& map, const grid::Route& route);

}  // namespace fewest::show
