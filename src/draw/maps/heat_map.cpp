#include "draw/maps/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "grid/fields/field_data.hpp"

namespace fewest::draw {
namespace {

// From yellow to violet, darkening evenly, after van der Walt and Smith's viridis. It stops short of the walls' black.
Colour heat(double share) {
  constexpr std::array<Colour, 5> stops{
      {{253, 231, 37}, {110, 206, 88}, {31, 158, 137}, {49, 104, 142}, {86, 56, 148}}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const auto below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return stops[below].towards(stops[below + 1], place - static_cast<double>(below));
}

}  // namespace

Scene scene_of_field(const MapView& view, Meter& meter,
                     const std::function<std::optional<Colour>(grid::Cell)>& colour_if_reached) {
  const grid::Reading* const reading = reading_of(view);
  return {view, meter, [&](grid::Cell cell) {
            if (const std::optional<Colour> colour = colour_if_reached(cell)) return *colour;
            const bool is_floor = view.map().is_open(cell) || (reading != nullptr && reading->outside.is_open(cell));
            return is_floor ? colour::paper : colour::ink;
          }};
}

std::vector<grid::Cell> ends_to_mark(const grid::Map& map, const grid::Field& field, Meter& meter) {
  std::vector<grid::Cell> ends;
  for_each_cell_of(map, meter, [&](grid::Cell cell) {
    if (ends.size() <= most_ends_marked && field.at(cell) == 0) ends.push_back(cell);
  });
  if (ends.size() > most_ends_marked) ends.clear();
  return ends;
}

Drawing lay_out_heat_map(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter) {
  double radius = 0;
  for_each_cell_of(view.map(), meter, [&](grid::Cell cell) { radius = std::max(radius, field.at(cell).value_or(0)); });
  const Scene scene = scene_of_field(view, meter, [&](grid::Cell cell) {
    const std::optional<double> distance = field.at(cell);
    return distance ? std::optional(heat(radius > 0 ? *distance / radius : 0)) : std::nullopt;
  });
  const bool is_to_goals = grid::detail::FieldData::is_to_goals(field);
  MarkedEnds ends;
  (is_to_goals ? ends.goals : ends.starts) = ends_to_mark(view.map(), field, meter);
  Drawing drawing = scene.drawing(title);
  scene.add_ends(drawing, ends);
  scene.add_legend(drawing, keys_for(ends, false));

  const std::optional<io::Coordinates>& coordinates = view.coordinates();
  std::string heading = is_to_goals ? "distance to the goal" : "distance from the start";
  if (coordinates && coordinates->axes() == io::Axes::world)
    heading += fmt::format(", in {}", to_string(reading_of(view)->world->unit));
  add_scale(drawing, heading, heat, linear_ticks(coordinates ? coordinates->distance_from_map(radius) : radius));
  return drawing;
}

}  // namespace fewest::draw
