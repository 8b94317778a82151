// What a map looks like with nothing drawn over it.
#pragma once

#include <span>

#include <fewest/draw/maps.hpp>

#include "draw/canvas/drawing.hpp"
#include "draw/maps/zoom.hpp"

namespace fewest::draw {

// Nothing if the view is of a plain Map.
inline const grid::Reading* reading_of(const MapView& view) {
  return view.coordinates() ? &view.coordinates()->reading() : nullptr;
}

bool is_over_a_picture(const MapView& view);

// The weights of a map's open cells. Heavier ground is darker, on a logarithmic scale.
struct WeightRange {
  WeightRange(const grid::Map& map, Meter& meter);

  [[nodiscard]] double share_of(double weight) const;

  double least = 1, most = 1;
};

Colour colour_of_ground(double share_of_range);
Colour shaded(Colour ground);

// The picture that the map was read from, or else its walls and weights. It has a pixel for each of the zoom's blocks.
Bitmap backdrop_of(const MapView& view, const Zoom& zoom, Meter& meter, std::span<const grid::Cell> shaded_cells = {});

}  // namespace fewest::draw
