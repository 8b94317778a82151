#include "draw/maps/scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fewest/search/error.hpp>

#include "grid/map_data.hpp"
#include "io/image/original.hpp"

namespace fewest::draw {
namespace {

using grid::Cell;

// Heavier ground is darker, on a logarithmic scale. The heaviest is still well short of a wall.
void paint_ground(const grid::Map& map, const PaintCell& paint, Meter& meter) {
  constexpr double darkest_share = 0.8;
  double least = std::numeric_limits<double>::infinity();
  double most = 0;
  for_each_cell_of(map, meter, [&](Cell cell) {
    if (!map.is_open(cell)) return;
    least = std::min(least, map.weight(cell));
    most = std::max(most, map.weight(cell));
  });
  for_each_cell_of(map, meter, [&](Cell cell) {
    if (!map.is_open(cell)) return paint(cell, grid::MapData::of(map).is_water(cell) ? colour::faint : colour::ink);
    const double heaviness = most > least ? std::log(map.weight(cell) / least) / std::log(most / least) : 0;
    paint(cell, colour::paper.towards(colour::faint, darkest_share * heaviness));
  });
}

void paint_picture(const grid::Reading& reading, const PaintCell& paint, Meter& meter) {
  const auto take = [&](Cell cell, io::Colour pixel) { paint(cell, {pixel.red, pixel.green, pixel.blue}); };
  const Status status = io::for_each_original_pixel(reading, take, options_within(meter));
  if (status != Status::complete) meter.stop(status);
}

bool is_over_a_picture(const MapView& view) { return view.coordinates() && io::has_picture(*reading_of(view)); }

}  // namespace

void require_cells(const grid::Map& map) {
  if (map.rows() == 0 || map.cols() == 0) throw Error(ErrorCode::invalid_argument, "an empty map cannot be drawn");
}

void require_on_map(const grid::Map& map, Cell cell) {
  if (map.contains(cell)) return;
  throw Error(ErrorCode::outside_map,
              fmt::format("row {}, column {} is outside the map that is drawn", cell.row, cell.col));
}

Scene::Scene(const MapView& view, int largest_side, Meter& meter, std::span<const Cell> shaded)
    : zoom(view.map(), largest_side), view_(view) {
  constexpr double opacity = 0.55;  // Weights still show through.
  grid::BitGrid is_shaded = shaded.empty() ? grid::BitGrid() : grid::BitGrid(view.map().rows(), view.map().cols());
  for (const Cell cell : shaded) is_shaded.set(cell, true);
  backdrop_ = std::make_shared<const Bitmap>(zoom.blocks([&](const PaintCell& paint_plainly) {
    const PaintCell paint_and_shade = [&](Cell cell, Colour ground) {
      paint_plainly(cell, is_shaded.at(cell) ? ground.towards(colour::sky, opacity) : ground);
    };
    const PaintCell& paint = shaded.empty() ? paint_plainly : paint_and_shade;
    is_over_a_picture(view) ? paint_picture(*reading_of(view), paint, meter) : paint_ground(view.map(), paint, meter);
  }));
}

Drawing Scene::drawing(const std::string& title, std::optional<Bitmap> tinted) const {
  Drawing drawing{zoom.width * zoom.scale, zoom.height * zoom.scale, title};
  drawing.add(Image{tinted ? std::make_shared<const Bitmap>(*std::move(tinted)) : backdrop_, zoom.scale});
  return drawing;
}

// A robot's map is a picture too, but there the very cells of the route matter.
RouteLine Scene::line_of(const grid::Route& route, Meter& meter) const {
  const bool is_maze_picture = is_over_a_picture(view_) && !reading_of(view_)->world;
  return is_maze_picture ? centre_line(view_.map(), route, meter) : exact_line(route);
}

Point Scene::pixel_of(Point cell) const {
  return {(cell.x + 0.5) * zoom.scale / zoom.shrink, (cell.y + 0.5) * zoom.scale / zoom.shrink};
}

double Scene::longer_side() const { return std::max(zoom.width, zoom.height) * zoom.scale; }

// A line fills about a third of its corridor. The limits grow with a large picture, which will be seen reduced.
double Scene::line_width(double corridor) const {
  constexpr double share_of_corridor = 0.36;
  const double thinnest = std::max(2.0, longer_side() / 1500);
  const double thickest = std::max(20.0, longer_side() / 90);
  return std::clamp(share_of_corridor * corridor * zoom.scale / zoom.shrink, thinnest, thickest);
}

void Scene::add_line(Drawing& drawing, const RouteLine& line, double share, Colour colour) const {
  const std::vector<Point>& points = line.points;
  if (points.empty()) return;
  const auto length_before = [&](std::size_t i) {
    return std::hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
  };
  double length_left = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length_left += length_before(i) * share;

  Line drawn{{pixel_of(points.back())}, line_width(line.corridor), colour};
  for (std::size_t i = points.size() - 1; i > 0 && length_left > 0; --i) {
    const double part = std::min(1.0, length_left / length_before(i));
    drawn.points.push_back(
        pixel_of({std::lerp(points[i].x, points[i - 1].x, part), std::lerp(points[i].y, points[i - 1].y, part)}));
    length_left -= length_before(i);
  }
  drawing.add(std::move(drawn));
}

void Scene::add_ends(Drawing& drawing, const MarkedEnds& ends, double corridor) const {
  add_end_marks(drawing, ends.start, ends.goal, corridor);
}

// A mark is nearly twice as wide as the line, is large enough to find on any map, and has a white rim.
void Scene::add_end_marks(Drawing& drawing, std::optional<grid::Position> start, std::optional<grid::Position> goal,
                          double corridor) const {
  constexpr double rim = 1.2;
  constexpr double square = 0.12;  // The radius of the corners, as a share of the side.
  constexpr double disc = 0.5;
  const double size = std::max(1.9 * line_width(corridor), longer_side() / 80);
  const auto add_mark = [&](grid::Position end, Colour colour, double roundness) {
    const Point at = pixel_of(point_of(end));
    for (const auto& [side, paint] : {std::pair{size * rim, colour::paper}, {size, colour}})
      drawing.add(Box{at.x - side / 2, at.y - side / 2, side, side, paint, side * roundness});
  };
  if (goal) add_mark(*goal, colour::blue, square);
  if (start) add_mark(*start, colour::green, disc);
}

}  // namespace fewest::draw
