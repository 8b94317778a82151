// A picture reduced to its two tones, and the coloured marks on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "grid/bit_grid.hpp"
#include "io/pictures/picture.hpp"

namespace fewest::io {

enum Hue : std::uint8_t { red, green, blue, no_hue };

struct Ink {
  grid::BitGrid light;                                // The pixels of the lighter tone.
  std::array<std::optional<grid::BitGrid>, 3> marks;  // By hue, if it is there and is not one of the tones.
  double blurred = 0;                                 // The share of pixels that are near neither tone.
};

Ink ink_of(const Picture& picture);

}  // namespace fewest::io
