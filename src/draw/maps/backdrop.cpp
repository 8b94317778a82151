#include "draw/maps/backdrop.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/map_data.hpp"
#include "io/image/original.hpp"

namespace fewest::draw {
namespace {

using grid::Cell;

void paint_ground(const grid::Map& map, const PaintCell& paint, Meter& meter) {
  const WeightRange range(map, meter);
  for_each_cell_of(map, meter, [&](Cell cell) {
    if (!map.is_open(cell)) return paint(cell, grid::MapData::of(map).is_water(cell) ? colour::faint : colour::ink);
    paint(cell, colour_of_ground(range.share_of(map.weight(cell))));
  });
}

void paint_picture(const grid::Reading& reading, const PaintCell& paint, Meter& meter) {
  const auto take = [&](Cell cell, io::Colour pixel) { paint(cell, {pixel.red, pixel.green, pixel.blue}); };
  const Status status = io::for_each_original_pixel(reading, take, options_within(meter));
  if (status != Status::complete) meter.stop(status);
}

}  // namespace

bool is_over_a_picture(const MapView& view) { return view.coordinates() && io::has_picture(*reading_of(view)); }

WeightRange::WeightRange(const grid::Map& map, Meter& meter) {
  if (!map.has_weights()) return;
  bool is_first = true;
  for_each_cell_of(map, meter, [&](Cell cell) {
    if (!map.is_open(cell)) return;
    if (std::exchange(is_first, false)) least = most = map.weight(cell);
    least = std::min(least, map.weight(cell));
    most = std::max(most, map.weight(cell));
  });
}

double WeightRange::share_of(double weight) const {
  return most > least ? std::log(weight / least) / std::log(most / least) : 0;
}

// The heaviest is still well short of a wall.
Colour colour_of_ground(double share_of_range) {
  constexpr double darkest_share = 0.8;
  return colour::paper.towards(colour::faint, darkest_share * share_of_range);
}

Colour shaded(Colour ground) {
  constexpr double opacity = 0.55;  // Weights still show through.
  return ground.towards(colour::sky, opacity);
}

Bitmap backdrop_of(const MapView& view, const Zoom& zoom, Meter& meter, std::span<const Cell> shaded_cells) {
  const grid::Map& map = view.map();
  grid::BitGrid is_shaded = shaded_cells.empty() ? grid::BitGrid() : grid::BitGrid(map.rows(), map.cols());
  for (const Cell cell : shaded_cells) is_shaded.set(cell, true);
  return zoom.blocks([&](const PaintCell& paint_plainly) {
    const PaintCell paint_and_shade = [&](Cell cell, Colour ground) {
      paint_plainly(cell, is_shaded.at(cell) ? shaded(ground) : ground);
    };
    const PaintCell& paint = shaded_cells.empty() ? paint_plainly : paint_and_shade;
    is_over_a_picture(view) ? paint_picture(*reading_of(view), paint, meter) : paint_ground(map, paint, meter);
  });
}

}  // namespace fewest::draw
