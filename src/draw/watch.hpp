// A search as frames of text, for a terminal.
#pragma once

#include <functional>
#include <string>

#include "draw/output.hpp"
#include "draw/pictures/boards.hpp"
#include "draw/pictures/spread.hpp"
#include "draw/trace.hpp"

namespace fewest::show {

// Shows a frame for some hundredths of a second. False ends the film.
using ShowFrame = std::function<bool(const std::string&, int)>;

// The zoom at which a map fits on the screen.
Zoom terminal_zoom(const grid::Map& map, const Style& style);

void watch(const Maze& maze, const Spread& spread, const Journey& journey, const Style& style, const ShowFrame& show);

// The boards as the search takes them, if there is a trace, and then the solution.
void watch(const Trace& trace, const Play& play, const Style& style, const ShowFrame& show);

}  // namespace fewest::show
