#include "draw/pictures/font.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <numbers>
#include <sstream>

namespace fewest::show {
namespace {

// A glyph is its width and then its path, with y upwards and a digit 7.2 high. "M x y" moves the
// pen and "L x y" draws. "A x y rx ry from to" draws on round an ellipse between two angles, and "O"
// is the same after lifting the pen.
const std::map<char, std::string_view> glyphs{
    {'a', "4.4 O 2.2 2.5 2.2 2.5 0 360 M 4.4 5 L 4.4 0"},
    {'b', "4.4 O 2.2 2.5 2.2 2.5 0 360 M 0 7.4 L 0 0"},
    {'c', "3.8 O 2.3 2.5 2.3 2.5 48 312"},
    {'d', "4.4 O 2.2 2.5 2.2 2.5 0 360 M 4.4 7.4 L 4.4 0"},
    {'e', "4.4 M 0 2.6 A 2.2 2.5 2.2 2.5 2 320"},
    {'f', "2.5 O 2.3 6 1.3 1.4 75 180 L 1 0 M 0 5 L 2.5 5"},
    {'g', "4.4 O 2.2 2.6 2.2 2.4 0 360 M 4.4 5 A 2.2 -0.4 2.2 2 0 -150"},
    {'h', "4 M 0 7.4 L 0 0 O 2 3 2 2 180 0 L 4 0"},
    {'i', "0 M 0 5 L 0 0 M 0 7"},
    {'j', "0.8 M 0.8 5 A -0.4 -1 1.2 1.3 0 -90 M 0.8 7"},
    {'k', "3.5 M 0 7.4 L 0 0 M 3.3 5 L 0 2 M 1.2 3 L 3.5 0"},
    {'l', "0 M 0 7.4 L 0 0"},
    {'m', "6.4 M 0 5 L 0 0 O 1.6 3.3 1.6 1.7 180 0 L 3.2 0 O 4.8 3.3 1.6 1.7 180 0 L 6.4 0"},
    {'n', "4 M 0 5 L 0 0 O 2 3 2 2 180 0 L 4 0"},
    {'o', "4.6 O 2.3 2.5 2.3 2.5 0 360"},
    {'p', "4.4 O 2.2 2.5 2.2 2.5 0 360 M 0 5 L 0 -2.4"},
    {'q', "4.4 O 2.2 2.5 2.2 2.5 0 360 M 4.4 5 L 4.4 -2.4"},
    {'r', "2.3 M 0 5 L 0 0 O 2.2 2.8 2.2 2.2 180 82"},
    {'s', "3.4 O 1.7 3.75 1.6 1.25 30 270 A 1.7 1.25 1.7 1.25 90 -150"},
    {'t', "2.6 M 1 6.6 A 2.1 1.1 1.1 1.1 180 295 M 0 5 L 2.6 5"},
    {'u', "4 M 0 5 A 2 2 2 2 180 360 M 4 5 L 4 0"},
    {'v', "4 M 0 5 L 2 0 L 4 5"},
    {'w', "6.2 M 0 5 L 1.5 0 L 3.1 5 L 4.7 0 L 6.2 5"},
    {'x', "3.8 M 0 5 L 3.8 0 M 3.8 5 L 0 0"},
    {'y', "4 M 0 5 L 2 0 M 4 5 L 1 -2.4"},
    {'z', "3.6 M 0 5 L 3.6 5 L 0 0 L 3.6 0"},
    {'0', "4.2 O 2.1 3.6 2.1 3.6 0 360"},
    {'1', "3.4 M 0.5 5.8 L 2.3 7.2 L 2.3 0"},
    {'2', "4.2 O 2.1 5.2 2 2 165 -40 L 0 0 L 4.2 0"},
    {'3', "4.2 O 2 5.5 1.85 1.7 150 -90 A 2 1.9 2.1 1.9 90 -150"},
    {'4', "4.4 M 3.3 0 L 3.3 7.2 L 0 2 L 4.4 2"},
    {'5', "4.2 M 3.8 7.2 L 0.9 7.2 A 2 2.3 2.2 2.3 130 -145"},
    {'6', "4.2 M 2.9 7.2 A 2.1 2.15 2.1 2.15 150 510"},
    {'7', "4.2 M 0 7.2 L 4.2 7.2 L 1.3 0"},
    {'8', "4.2 O 2.1 5.55 1.75 1.65 0 360 O 2.1 1.95 2.1 1.95 0 360"},
    {'9', "4.2 M 1.3 0 A 2.1 5.05 2.1 2.15 -30 330"},
    {'B', "4.3 M 0 3.9 A 2.2 5.55 1.7 1.65 -90 90 L 0 7.2 L 0 0 A 2.3 1.95 2 1.95 -90 90"},
    {'G', "6 O 3.1 3.6 3.1 3.6 45 355 L 3.5 3.3"},
    {'M', "6 M 0 0 L 0 7.2 L 3 1.5 L 6 7.2 L 6 0"},
    {'T', "5 M 0 7.2 L 5 7.2 M 2.5 7.2 L 2.5 0"},
    {'\xB5', "4 M 0 5 L 0 -2.4 O 2 2 2 2 180 360 M 4 5 L 4 0"},  // The last byte of µ.
    {' ', "1.4"},
    {'.', "0 M 0 0.1"},
    {',', "0.2 M 0.3 0.3 L -0.2 -1.3"},
    {':', "0 M 0 0.1 M 0 4.6"},
    {'-', "2.4 M 0 2.8 L 2.4 2.8"},
    {'+', "4 M 0 3.2 L 4 3.2 M 2 1.2 L 2 5.2"},
    {'(', "1.4 O 3.6 2.8 3.6 6.2 128 232"},
    {')', "1.4 O -2.2 2.8 3.6 6.2 52 -52"},
};

constexpr double gap = 1.75;

// Adds a glyph's strokes, in the font's units, and returns its width.
double write(std::string_view glyph, double left, std::vector<Line>& strokes) {
  std::istringstream in{std::string(glyph)};
  in.imbue(std::locale::classic());
  double width = 0;
  in >> width;
  Point at;
  for (char command = 0; in >> command >> at.x >> at.y;) {
    if (command == 'M' || command == 'O') strokes.emplace_back();
    Point radius;
    double from = 0;
    double to = 0;
    if (command == 'A' || command == 'O') in >> radius.x >> radius.y >> from >> to;
    const int pieces = static_cast<int>(std::abs(to - from) / 15);
    for (int i = 0; i <= pieces; ++i) {
      const double angle = (from + (to - from) * i / std::max(pieces, 1)) * std::numbers::pi / 180;
      strokes.back().points.push_back({left + at.x + radius.x * std::cos(angle), at.y + radius.y * std::sin(angle)});
    }
  }
  return width;
}

}  // namespace

std::vector<Line> strokes_of(const Text& text) {
  std::vector<Line> strokes;
  double width = -gap;
  for (const char letter : text.words) {
    auto glyph = glyphs.find(letter);
    if (glyph == glyphs.end()) glyph = glyphs.find(static_cast<char>(std::tolower(static_cast<unsigned char>(letter))));
    if (glyph != glyphs.end()) width += gap + write(glyph->second, width + gap, strokes);
  }
  const double unit = text.size / 11;
  const double left = text.at.x - width * unit * static_cast<int>(text.align) / 2;
  for (Line& stroke : strokes) {
    stroke.width = std::max(1.1, unit * 0.95);
    stroke.colour = text.colour;
    for (Point& point : stroke.points) point = {left + point.x * unit, text.at.y + (3.6 - point.y) * unit};
  }
  return strokes;
}

}  // namespace fewest::show
