// What the colours and marks on a map mean. Each part is added below the drawing, and makes it taller.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "draw/canvas/drawing.hpp"
#include "draw/charts/ticks.hpp"

namespace fewest::draw {

enum class MarkShape : std::uint8_t { disc, square, ring, line, patch };

// `size` is its width. A disc, a square and a ring have a white rim, so that they show on any ground.
void add_symbol(Drawing& drawing, MarkShape symbol, Colour colour, Point at, double size);

struct Key {
  MarkShape symbol;
  Colour colour;
  std::string words;
};

// In as many lines as they need.
void add_keys(Drawing& drawing, std::span<const Key> keys);

// A heading, a bar of the colours from share 0 to share 1, and the numbers under it.
void add_scale(Drawing& drawing, const std::string& heading, const std::function<Colour(double)>& colour_at,
               std::span<const Tick> ticks);

}  // namespace fewest::draw
