// A field's distances as colours, above their legend.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <fewest/draw/maps.hpp>

#include "draw/maps/zoom.hpp"

namespace fewest::draw {

// A map with a colour for each cell that a field reaches, and room for a legend to be added below.
struct FieldPicture {
  FieldPicture(const MapView& view, const std::string& title, Meter& meter,
               const std::function<std::optional<Colour>(grid::Cell)>& colour_if_reached);

  [[nodiscard]] Point centre_of(grid::Cell cell) const;

  Zoom zoom;
  Drawing drawing;
  int left = 0;  // Of the map, in pixels.
};

Drawing lay_out_heat_map(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter);

}  // namespace fewest::draw
