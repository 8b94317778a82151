#pragma once

#include <cstdint>

namespace fewest::tiles {

// How moves are written: the blank's directions, the tiles' directions with run counts, or the tiles slid.
enum class Notation : std::uint8_t { blank, tile, numbers };

}  // namespace fewest::tiles
