#include "draw/maps/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/maps/scene.hpp"
#include "grid/fields/field_data.hpp"

namespace fewest::draw {
namespace {

constexpr int narrowest_legend = 360;  // In pixels. A narrower map is centred above it.

// From yellow to violet, darkening evenly, after van der Walt and Smith's viridis. It stops short of the walls' black.
Colour heat(double share) {
  constexpr std::array<Colour, 5> stops{
      {{253, 231, 37}, {110, 206, 88}, {31, 158, 137}, {49, 104, 142}, {86, 56, 148}}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return stops[below].towards(stops[below + 1], place - static_cast<double>(below));
}

// The least of 1, 2 or 5 times a power of ten that divides the range into at most six intervals.
double tick_interval(double range) {
  constexpr int most_intervals = 6;
  const double power = std::pow(10, std::floor(std::log10(range / most_intervals)));
  for (const double factor : {1, 2, 5})
    if (range <= most_intervals * factor * power) return factor * power;
  return 10 * power;
}

// A heading, a bar of the colours and the numbers under it. Every length here is in terms of the bar's height.
void add_legend(Drawing& drawing, double most, const std::string& heading) {
  constexpr int bands = 128;
  constexpr double rounding = 1e-9;  // Lets the last tick fall on the very end.
  const double height = std::max(15.0, drawing.width / 60.0);
  const double text_size = 0.9 * height;
  const double top = drawing.height + 2.2 * height;
  const double left = std::floor(2 * height);
  const double width = drawing.width - 2 * left;
  drawing.height += static_cast<int>(5.4 * height);

  drawing.add(Text{{left, top - height}, heading, text_size});
  // Each band reaches to the bar's end, and the next covers most of it, so that no seams show.
  for (int band = 0; band < bands; ++band) {
    const double x = std::floor(width * band / bands);
    drawing.add(Box{left + x, top, width - x, height, heat((band + 0.5) / bands)});
  }
  const double interval = most > 0 ? tick_interval(most) : 1;
  for (int tick = 0; tick * interval <= most * (1 + rounding); ++tick) {
    const double x = left + (most > 0 ? width * tick * interval / most : 0);
    drawing.add(Line{{{x, top + height}, {x, top + 1.3 * height}}, height / 14, colour::ink});
    drawing.add(Text{{x, top + 2.1 * height}, fmt::format("{:.9g}", tick * interval), text_size, Align::centre});
  }
}

}  // namespace

FieldPicture::FieldPicture(const MapView& view, const std::string& title, Meter& meter,
                           const std::function<std::optional<Colour>(grid::Cell)>& colour_if_reached)
    : zoom(view.map(), Zoom::largest_still) {
  const grid::Map& map = view.map();
  const grid::Reading* const reading = reading_of(view);
  const auto colour_of = [&](grid::Cell cell) {
    if (const std::optional<Colour> colour = colour_if_reached(cell)) return *colour;
    const bool is_floor = map.is_open(cell) || (reading != nullptr && reading->outside.is_open(cell));
    return is_floor ? colour::paper : colour::ink;
  };
  const auto blocks = std::make_shared<const Bitmap>(zoom.blocks([&](const PaintCell& paint) {
    for_each_cell_of(map, meter, [&](grid::Cell cell) { paint(cell, colour_of(cell)); });
  }));
  const int map_width = zoom.width * zoom.scale;
  drawing = {std::max(map_width, narrowest_legend), zoom.height * zoom.scale, title};
  left = (drawing.width - map_width) / 2;
  drawing.add(Image{blocks, zoom.scale, left});
}

Point FieldPicture::centre_of(grid::Cell cell) const {
  return {left + (cell.col + 0.5) * zoom.scale / zoom.shrink, (cell.row + 0.5) * zoom.scale / zoom.shrink};
}

Drawing lay_out_heat_map(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter) {
  double radius = 0;
  for_each_cell_of(view.map(), meter, [&](grid::Cell cell) { radius = std::max(radius, field.at(cell).value_or(0)); });
  FieldPicture picture(view, title, meter, [&](grid::Cell cell) {
    const std::optional<double> distance = field.at(cell);
    return distance ? std::optional(heat(radius > 0 ? *distance / radius : 0)) : std::nullopt;
  });

  const std::optional<io::Coordinates>& coordinates = view.coordinates();
  std::string heading =
      grid::detail::FieldData::is_to_goals(field) ? "distance to the goal" : "distance from the start";
  if (coordinates && coordinates->axes() == io::Axes::world)
    heading += fmt::format(", in {}", to_string(reading_of(view)->world->unit));
  add_legend(picture.drawing, coordinates ? coordinates->distance_from_map(radius) : radius, heading);
  return std::move(picture.drawing);
}

}  // namespace fewest::draw
