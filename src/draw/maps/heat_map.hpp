// A field's distances as colours, above their legend.
#pragma once

#include <string>

#include <fewest/draw/maps.hpp>

#include "draw/canvas/drawing.hpp"

namespace fewest::draw {

Drawing lay_out_heat_map(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter);

}  // namespace fewest::draw
