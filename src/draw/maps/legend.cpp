#include "draw/maps/legend.hpp"

#include <algorithm>
#include <cmath>

namespace fewest::draw {
namespace {

// Every length in a legend is in terms of this, which grows with a large picture because that will be seen reduced.
double unit_of(const Drawing& drawing) { return std::max(15.0, drawing.width / 60.0); }

constexpr double text_share = 0.9;
constexpr double letter_width = 0.58;  // The mean of lower-case letters, as a share of the text's size.

}  // namespace

void add_symbol(Drawing& drawing, MarkShape symbol, Colour colour, Point at, double size) {
  constexpr double rim = 1.2;
  constexpr double hole = 0.55;
  const double roundness = symbol == MarkShape::disc || symbol == MarkShape::ring ? 0.5 : 0.12;
  const auto add_box = [&](double side, Colour paint) {
    drawing.add(Box{at.x - side / 2, at.y - side / 2, side, side, paint, side * roundness});
  };
  if (symbol == MarkShape::line)
    return drawing.add(Line{{{at.x - size / 2, at.y}, {at.x + size / 2, at.y}}, size / 3, colour});
  if (symbol != MarkShape::patch) add_box(size * rim, colour::paper);
  add_box(size, colour);
  if (symbol == MarkShape::ring) add_box(size * hole, colour::paper);
}

void add_keys(Drawing& drawing, std::span<const Key> keys) {
  if (keys.empty()) return;
  const double unit = unit_of(drawing);
  const double pitch = 1.5 * unit;
  Point at{unit, drawing.height + 1.1 * unit};
  for (const Key& key : keys) {
    const double width = 1.3 * unit + static_cast<double>(key.words.size()) * letter_width * text_share * unit;
    if (at.x > unit && at.x + width > drawing.width) at = {unit, at.y + pitch};
    add_symbol(drawing, key.symbol, key.colour, {at.x + 0.4 * unit, at.y}, 0.8 * unit);
    drawing.add(Text{{at.x + 1.2 * unit, at.y}, key.words, text_share * unit});
    at.x += width + 0.7 * unit;
  }
  drawing.height = static_cast<int>(at.y + unit);
}

void add_scale(Drawing& drawing, const std::string& heading, const std::function<Colour(double)>& colour_at,
               std::span<const Tick> ticks) {
  constexpr int bands = 128;
  const double unit = unit_of(drawing);
  const double top = std::floor(drawing.height + 1.7 * unit);
  const double left = std::floor(unit);
  const double width = drawing.width - 2 * left;
  drawing.height += static_cast<int>(4.7 * unit);

  drawing.add(Text{{left, top - 0.9 * unit}, heading, text_share * unit});
  drawing.add(Box{left - 1, top - 1, width + 2, std::floor(unit) + 2, colour::faint});
  // Each band reaches to the bar's end, and the next covers most of it, so that no seams show.
  for (int band = 0; band < bands; ++band) {
    const double x = std::floor(width * band / bands);
    drawing.add(Box{left + x, top, width - x, std::floor(unit), colour_at((band + 0.5) / bands)});
  }
  for (const auto [share, value] : ticks) {
    const double x = left + width * share;
    const Align align = x < 3 * unit ? Align::left : x > drawing.width - 3 * unit ? Align::right : Align::centre;
    const double inwards = align == Align::left ? -0.3 * unit : align == Align::right ? 0.3 * unit : 0;
    drawing.add(Line{{{x, top + unit}, {x, top + 1.3 * unit}}, unit / 14, colour::ink});
    drawing.add(Text{{x + inwards, top + 2.1 * unit}, fmt::format("{:.6g}", value), text_share * unit, align});
  }
}

}  // namespace fewest::draw
