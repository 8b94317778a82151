#include "draw/maps/code_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/maps/heat_map.hpp"
#include "draw/maps/scene.hpp"

namespace fewest::draw {
namespace {

using grid::Cell;

constexpr int no_step = 8;  // In Field::steps.

// Pale enough for black marks. A hue is in turns of the colour wheel.
Colour pale(double hue) {
  const auto channel = [&](double peak) {
    return static_cast<std::uint8_t>(std::lround(190 + 60 * std::cos(2 * std::numbers::pi * (hue - peak))));
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3)};
}

// Steps of the golden ratio keep any few numbers far apart in hue, and every other one is darker.
Colour colour_of_source(int source) {
  return pale(source * std::numbers::phi).towards(colour::ink, source % 2 == 0 ? 0 : 0.15);
}

Colour colour_of_direction(int direction) {
  if (direction == no_step) return colour::paper;
  const Cell step = grid::Field::steps.at(static_cast<std::size_t>(direction));
  return pale(std::atan2(step.row, step.col) / (2 * std::numbers::pi));
}

void add_arrow(Drawing& drawing, Point centre, Cell step, double cell_side) {
  const double scale = 0.3 * cell_side / std::hypot(step.row, step.col);
  const Point along{step.col * scale, step.row * scale};
  const Point tip{centre.x + along.x, centre.y + along.y};
  const auto barb = [&](double side) {
    return Point{centre.x + 0.3 * along.x + side * along.y, centre.y + 0.3 * along.y - side * along.x};
  };
  drawing.add(Line{{{centre.x - along.x, centre.y - along.y}, tip, barb(0.5), tip, barb(-0.5)},
                   std::max(1.0, cell_side / 16),
                   colour::ink});
}

void add_key_of_directions(Drawing& drawing) {
  constexpr std::array clockwise{0, 4, 1, 5, 2, 6, 3, 7};
  const double side = std::max(28.0, drawing.width / 30.0);
  Point centre{drawing.width / 2.0 - 3.5 * 1.25 * side, drawing.height + side};
  drawing.height += static_cast<int>(2.6 * side);
  for (const int direction : clockwise) {
    drawing.add(Box{centre.x - side / 2, centre.y - side / 2, side, side, colour_of_direction(direction)});
    add_arrow(drawing, centre, grid::Field::steps.at(static_cast<std::size_t>(direction)), side);
    drawing.add(Text{{centre.x, centre.y + side}, std::to_string(direction), side / 2, Align::centre});
    centre.x += 1.25 * side;
  }
}

// A disc on each end, with its number if there are few enough to read.
void add_numbered_ends(Drawing& drawing, const Scene& scene, const MapView& view, const grid::Field& field,
                       Meter& meter) {
  constexpr std::size_t most_numbered = 100;
  const std::vector<Cell> ends = ends_to_mark(view.map(), field, meter);
  const bool is_numbered = ends.size() <= most_numbered;
  const double size = std::max(0.9 * scene.zoom.scale, drawing.width / (is_numbered ? 40.0 : 200.0));
  for (const Cell end : ends) {
    const Point at = scene.pixel_of(point_of(end));
    add_symbol(drawing, MarkShape::disc, colour::blue, at, 0.85 * size);
    if (is_numbered)
      drawing.add(Text{at, std::to_string(field.source(end).value()), size / 2, Align::centre, colour::paper});
  }
}

template <class Code>
CellCodes<Code> codes_of(const grid::Field& field, auto copy) {
  CellCodes<Code> table{field.cols(), std::vector<Code>(static_cast<std::size_t>(field.rows()) * field.cols())};
  (field.*copy)(grid::ArrayView(table.codes.data(), field.rows(), field.cols()), {});
  return table;
}

}  // namespace

CellCodes<std::int32_t> sources_of(const grid::Field& field) {
  return codes_of<std::int32_t>(field, &grid::Field::copy_sources);
}

CellCodes<std::int8_t> directions_of(const grid::Field& field) {
  return codes_of<std::int8_t>(field, &grid::Field::copy_directions);
}

Drawing lay_out_sources(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter) {
  const auto sources = sources_of(field);
  const Scene scene = scene_of_field(view, meter, [&](Cell cell) {
    return sources.at(cell) >= 0 ? std::optional(colour_of_source(sources.at(cell))) : std::nullopt;
  });
  Drawing drawing = scene.drawing(title);
  add_numbered_ends(drawing, scene, view, field, meter);
  return drawing;
}

Drawing lay_out_directions(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter) {
  constexpr int least_cell_for_an_arrow = 10;  // In pixels.
  const auto directions = directions_of(field);
  std::array<Colour, no_step + 1> colours{};
  for (int direction = 0; Colour & colour : colours) colour = colour_of_direction(direction++);
  const Scene scene = scene_of_field(view, meter, [&](Cell cell) {
    return directions.at(cell) >= 0 ? std::optional(colours.at(directions.at(cell))) : std::nullopt;
  });
  Drawing drawing = scene.drawing(title);
  if (scene.zoom.scale >= least_cell_for_an_arrow) {
    for_each_cell_of(view.map(), meter, [&](Cell cell) {
      if (directions.at(cell) < 0 || directions.at(cell) == no_step) return;
      add_arrow(drawing, scene.pixel_of(point_of(cell)), grid::Field::steps.at(directions.at(cell)), scene.zoom.scale);
    });
  }
  add_numbered_ends(drawing, scene, view, field, meter);
  add_key_of_directions(drawing);
  return drawing;
}

}  // namespace fewest::draw
