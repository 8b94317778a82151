// Drawings of rooms with thin walls between them, in three styles:
//
//   +--+--+     ┌─┬─┐     _ _
//   |     |     │ ╵ │    |_  |
//   +--+  +     └───┘    |_ _|
//
// The first has a line for the walls and a line for the rooms, and its posts may be anything or blank.
// The others have one line for both. All become a map with a cell for each room, wall and post, in
// which the room (r, c) is the cell (2r + 1, 2c + 1).
#pragma once

#include <optional>

#include "io/map_reader.hpp"

namespace fewest::io {

// Nothing if the lines are not such a drawing.
std::optional<grid::Reading> read_rooms(const Source& source, TextLines lines);

}  // namespace fewest::io
