// What -o and --watch make of a puzzle's solution and its search.
#pragma once

#include "cli/board_input.hpp"
#include "draw/pictures/boards.hpp"
#include "draw/trace.hpp"

namespace fewest::cli {

show::Play play_of(const BoardInput& input, const tiles::Solution& solution, const Arguments& arguments);

// A trace without events leaves only the solution to show.
void show_puzzle(const BoardInput& input, const tiles::Solution& solution, show::Trace trace,
                 const Arguments& arguments, Console& console);

}  // namespace fewest::cli
