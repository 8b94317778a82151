// Pictures of a puzzle's solution. A long one is shown at even intervals, and one with no steps is a single board.
#pragma once

#include <string>
#include <string_view>

#include <fewest/draw/puzzles.hpp>

#include "draw/canvas/drawing.hpp"
#include "draw/sink.hpp"

namespace fewest::draw {

// The boards in order, each with the tiles that have just moved marked.
Drawing lay_out_boards(const Puzzle& puzzle, std::string_view steps, const std::string& title, Meter& meter);

// The tiles sliding.
void write_sliding_gif(Sink& sink, const Puzzle& puzzle, std::string_view steps);

}  // namespace fewest::draw
