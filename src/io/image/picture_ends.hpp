// The ends of a maze in a picture. They are the first of these that it has: marks of two hues; two gaps;
// two marks of one hue, or one mark and one gap; one gap and the maze's centre.
#pragma once

#include <optional>

#include "io/image/outline.hpp"
#include "io/image/tones.hpp"

namespace fewest::io {

// Fills in the marks and ends of a reading that has its map and gaps, and adds them to its description.
void add_picture_ends(grid::Reading& reading, const ByHue<std::optional<Pixels>>& marks,
                      const std::optional<Outline>& outline, Budget& budget);

}  // namespace fewest::io
