// The second step in reading boards: from rows of tiles to a board, or to a start and a goal.
//
// A board holds each tile exactly once, which few misreadings survive. So the plausible layouts are
// tried in turn, and the first that gives whole boards is taken. If none does, the error is that of
// the first to get as far as counting tiles.
#pragma once

#include <optional>

#include <fewest/tiles/read.hpp>

#include "text/source.hpp"
#include "tiles/notation/board_tokens.hpp"

namespace fewest::tiles::notation {

// One board, or a start and a goal, from a whole text.
Reading boards_in(text::Source& source, std::optional<Shape> size);

// Just one board, from its rows. Throws Error, without a place.
Board board_in(const TokenRows& rows, std::optional<Shape> size);

}  // namespace fewest::tiles::notation
