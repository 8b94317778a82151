// A picture reduced to its two tones and the coloured marks on it, at a bit a pixel for each.
// One pass takes histograms, from which a threshold is chosen (Otsu, 1979), and a second sorts the pixels.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "io/image/picture.hpp"
#include "io/image/pixel_sets.hpp"

namespace fewest::io {

enum Hue : std::uint8_t { red, green, blue, no_hue };

inline constexpr std::array<Hue, 3> mark_hues{red, green, blue};

template <class T>
using ByHue = std::array<T, mark_hues.size()>;

struct Tones {
  Pixels light;                          // The pixels of the lighter tone.
  ByHue<std::optional<Pixels>> marks{};  // Of each hue that is there, and is not that of a tone.
  double blurred_share = 0;              // Of pixels that are near neither tone.
};

Tones tones_of(const Picture& picture, Budget& budget);

}  // namespace fewest::io
