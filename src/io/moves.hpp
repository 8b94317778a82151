#pragma once

#include <vector>

#include "io/source.hpp"
#include "tiles/notation.hpp"
#include "tiles/review.hpp"

namespace fewest::io {

// Moves as people write them: "ULDR", "R2U2LD", "up, left" or "8 5 6". Numbers alone are tiles in
// any notation. Throws Error.
std::vector<tiles::WrittenMove> read_moves(Source& source, tiles::Notation notation);

}  // namespace fewest::io
