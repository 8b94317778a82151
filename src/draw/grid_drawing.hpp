// A map in characters.
#pragma once

#include <functional>
#include <string>

#include "draw/output.hpp"
#include "grid/waypoints.hpp"

namespace fewest::show {

bool fits(const grid::Map& map, const Style& style);

// One character and its colour, as ANSI parameters.
struct Glyph {
  std::string_view text;
  std::string_view colour;
};

// Draws the walls, and whatever `glyph_at(cell)` gives in their place. Cells are two columns wide,
// to look square, if there is room.
void draw_map(Output& out, const grid::Map& map, const Style& style, const std::function<Glyph(grid::Cell)>& glyph_at);

void draw_route(Output& out, const grid::Map& map, const grid::Waypoints& route, grid::Cell start, grid::Cell goal,
                const Style& style);

}  // namespace fewest::show
