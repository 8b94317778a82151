// Text to pixels, by stb_truetype. The font is embedded, so a picture is the same on every machine.
#pragma once

#include <functional>

#include "draw/canvas/drawing.hpp"

namespace fewest::draw {

// How high a digit stands, as a share of Text::size. This is DejaVu Sans's, and other sans-serif fonts are near it.
inline constexpr double digit_height = 0.73;

// Takes a pixel's x and y, and how much of it is covered, from 0 to 1.
using CoverPixel = std::function<void(int, int, double)>;

// A character that the font lacks is drawn as an empty box.
void rasterise_text(const Text& text, const CoverPixel& cover);

}  // namespace fewest::draw
