// A picture as a list of shapes, which any of the formats can be made from. Lengths are in pixels.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "draw/sink.hpp"

namespace fewest::draw {

struct Colour {
  std::uint8_t red = 0, green = 0, blue = 0;

  bool operator==(const Colour&) const = default;

  // This colour, taken a share of the way to another.
  [[nodiscard]] constexpr Colour towards(Colour other, double share) const {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative.
    const auto mixed = [&](int from, int to) { return static_cast<std::uint8_t>(from + (to - from) * share + 0.5); };
    return {mixed(red, other.red), mixed(green, other.green), mixed(blue, other.blue)};
  }
};

// The hues are Okabe and Ito's, which stay apart for colour-blind readers.
namespace colour {
inline constexpr Colour paper{255, 255, 255}, ink{38, 44, 54}, faint{112, 120, 132}, mist{228, 232, 237};
inline constexpr Colour sky{86, 180, 233}, blue{0, 114, 178}, orange{230, 159, 0}, vermilion{213, 94, 0};
inline constexpr Colour green{0, 158, 115}, purple{204, 121, 167};
}  // namespace colour

static_assert(sizeof(Colour) == 3, "libpng and cgif take arrays of colours as RGB bytes");

// Pixels, row by row. They start white.
struct Bitmap {
  int width = 0, height = 0;
  std::vector<Colour> pixels = std::vector<Colour>(static_cast<std::size_t>(width) * height, colour::paper);

  [[nodiscard]] std::size_t index_of(int x, int y) const {
    assert(x >= 0 && x < width && y >= 0 && y < height);
    return static_cast<std::size_t>(y) * width + x;
  }
  Colour& at(int x, int y) { return pixels[index_of(x, y)]; }
  [[nodiscard]] const Colour& at(int x, int y) const { return pixels[index_of(x, y)]; }
};

struct Point {
  double x = 0, y = 0;
};

struct Box {
  double x, y, width, height;
  Colour colour;
  double radius = 0;  // Of its corners.
};

// A line through several points. Its ends are round, so a line with one point is a disc.
struct Line {
  std::vector<Point> points;
  double width;
  Colour colour;
};

enum class Align : std::uint8_t { left, centre, right };

// One line of UTF-8. `at` is halfway up a digit, and `size` is the font's em.
struct Text {
  Point at;
  std::string words;
  double size = 14;
  Align align = Align::left;
  Colour colour = colour::ink;
};

// A bitmap, each of whose pixels becomes a square that is `scale` wide.
struct Image {
  std::shared_ptr<const Bitmap> bitmap;
  int scale = 1;
  int x = 0, y = 0;
};

struct Drawing {
  int width = 0, height = 0;
  std::string title{};
  std::vector<std::variant<Box, Line, Text, Image>> shapes{};  // From back to front, on white.

  void add(auto shape) { shapes.emplace_back(std::move(shape)); }
};

Bitmap rasterise(const Drawing& drawing, Meter& meter);

}  // namespace fewest::draw
