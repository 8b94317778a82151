// A field's distances as colours, above their legend.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <fewest/draw/maps.hpp>

#include "draw/maps/scene.hpp"

namespace fewest::draw {

// A map with a colour for each cell that a field reaches.
Scene scene_of_field(const MapView& view, Meter& meter,
                     const std::function<std::optional<Colour>(grid::Cell)>& colour_if_reached);

// The cells that the field was filled from, or none if there are too many to mark.
std::vector<grid::Cell> ends_to_mark(const grid::Map& map, const grid::Field& field, Meter& meter);

Drawing lay_out_heat_map(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter);

}  // namespace fewest::draw
