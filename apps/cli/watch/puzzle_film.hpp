// A puzzle's search and its solution, played in the terminal.
#pragma once

#include <optional>
#include <string_view>

#include <fewest/draw/puzzles.hpp>

#include "cli/watch/projector.hpp"

namespace fewest::cli {

// Shows the boards as the search takes them, if it was recorded, and then the blank's steps.
void play_puzzle(const draw::Puzzle& puzzle, std::string_view steps, const std::optional<draw::Recording>& recording,
                 Projector& projector);

}  // namespace fewest::cli
