// Finds a walled maze in a picture: what lies outside its outer wall, and the gaps in that wall.
#pragma once

#include <optional>
#include <vector>

#include "io/pictures/shapes.hpp"

namespace fewest::io {

struct Outline {
  std::optional<Pixels> outside;  // None if the maze fills the picture.
  std::vector<grid::Cell> gaps;   // The middle of each, in reading order.
  Box box;                        // Of the inside.
  grid::Cell centre = box.centre();
};

// Nothing if no wall goes round the floor.
std::optional<Outline> outline_of(const Pixels& floor);

// The usual width of the strips that the pixels form.
int usual_width(const Pixels& pixels);

}  // namespace fewest::io
