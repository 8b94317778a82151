// Moves as people write them: "ULDR", "R2U2LD", "up, left" or "8 5 6".
#pragma once

#include <vector>

#include <fewest/tiles/moves.hpp>

#include "text/source.hpp"

namespace fewest::tiles::notation {

// A text without letters names the tiles to slide, whatever the notation.
std::vector<WrittenMove> moves_in(text::Source& source, Notation written_in);

}  // namespace fewest::tiles::notation
