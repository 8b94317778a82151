// A route as GeoJSON, in the coordinates of the raster or ROS map that it lies on.
#pragma once

#include <fewest/grid/any_angle.hpp>
#include <fewest/grid/read.hpp>
#include <fewest/grid/router.hpp>

#include "draw/sink.hpp"

namespace fewest::draw {

// A collection with one line through the centres of the route's cells, or with none if there is no route.
// Throws Error if the reading does not say where its cells lie.
void write_geojson(Sink& sink, const grid::Reading& reading, const grid::Route& route);

// The same through the waypoints.
void write_geojson(Sink& sink, const grid::Reading& reading, const grid::AnyAngleRoute& route);

}  // namespace fewest::draw
