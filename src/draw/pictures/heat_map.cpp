#include "draw/pictures/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/pictures/maze_scene.hpp"

namespace fewest::show {
namespace {

// From yellow to violet, darkening evenly, after van der Walt and Smith's viridis. It stops short of the walls' black.
Colour heat(double share) {
  constexpr std::array<Colour, 5> stops{
      {{253, 231, 37}, {110, 206, 88}, {31, 158, 137}, {49, 104, 142}, {86, 56, 148}}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return stops[below].towards(stops[below + 1], place - static_cast<double>(below));
}

// 1, 2 or 5 times a power of ten, for at most six ticks.
double tick_for(double most) {
  const double power = std::pow(10, std::floor(std::log10(most / 5)));
  return power * (most <= 6 * power ? 1 : most <= 12 * power ? 2 : most <= 30 * power ? 5 : 10);
}

void add_legend(Drawing& drawing, double most, std::string_view unit) {
  const double size = std::max(15.0, drawing.width / 60.0);
  const double top = drawing.height + 2.2 * size;
  const double left = 2 * size;
  const double width = std::floor(drawing.width - 2 * left);
  drawing.height += static_cast<int>(5.4 * size);
  drawing.add(Text{{left, top - size}, fmt::format("distance from the start{}", unit), size});
  for (int band = 0; band < 128; ++band) {
    const double x = std::floor(width * band / 128);
    drawing.add(Box{std::floor(left) + x, top, width - x, size, heat((band + 0.5) / 128)});
  }
  const double tick = most > 0 ? tick_for(most) : 1;
  for (int i = 0; i * tick <= most * (1 + 1e-9); ++i) {
    const double x = left + (most > 0 ? width * i * tick / most : 0);
    drawing.add(Line{{{x, top + size}, {x, top + 1.3 * size}}, size / 14, colour::ink});
    drawing.add(Text{{x, top + 2.1 * size}, fmt::format("{:.9g}", i * tick), size, Align::centre});
  }
}

}  // namespace

Drawing heat_map(const FieldView& view, const std::string& name) {
  const grid::Map& map = view.units.reading.map;
  const double radius = view.field.summary().radius;
  const Zoom zoom(map.rows(), map.cols(), Zoom::largest_still);
  const auto blocks = std::make_shared<Bitmap>(zoom.blocks([&](const PaintCell& paint) {
    for (grid::Cell cell; cell.row < map.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
        const std::optional<double> distance = view.field.at(cell);
        const bool floor = map.is_open(cell) || view.units.reading.outside.is_open(cell);
        paint(cell, distance ? heat(radius > 0 ? *distance / radius : 0) : floor ? colour::paper : colour::ink);
      }
    }
  }));
  Drawing drawing{std::max(zoom.width * zoom.scale, 360), zoom.height * zoom.scale, name};
  drawing.add(Image{blocks, zoom.scale, (drawing.width - zoom.width * zoom.scale) / 2});
  const grid::World* const world = view.units.world;
  add_legend(drawing, world != nullptr ? radius * world->resolution : view.units.scaled(radius),
             world != nullptr ? ", in metres" : "");
  return drawing;
}

}  // namespace fewest::show
