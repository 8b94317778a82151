// Letters as pen strokes, so that a PNG is the same on every machine and needs no font installed.
// It has the lower case, digits, and what numbers and their units need.
#pragma once

#include <vector>

#include "draw/pictures/drawing.hpp"

namespace fewest::show {

std::vector<Line> strokes_of(const Text& text);

}  // namespace fewest::show
