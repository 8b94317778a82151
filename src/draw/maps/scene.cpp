#include "draw/maps/scene.hpp"

#include <algorithm>
#include <cmath>

#include <fewest/search/error.hpp>

namespace fewest::draw {
namespace {

using grid::Cell;

// In pixels.
constexpr int narrowest_legend = 280;  // A narrower map is centred above it.
constexpr int least_cell_in_a_grid = 18;

}  // namespace

void require_cells(const grid::Map& map) {
  if (map.rows() == 0 || map.cols() == 0) throw Error(ErrorCode::invalid_argument, "an empty map cannot be drawn");
}

std::vector<Key> keys_for(const MarkedEnds& ends, bool has_route) {
  std::vector<Key> keys;
  if (!ends.starts.empty()) keys.push_back(start_key);
  if (!ends.goals.empty()) keys.push_back(goal_key);
  if (ends.nearest) keys.push_back(nearest_key);
  if (has_route) keys.push_back(route_key);
  return keys;
}

Scene::Scene(const MapView& view, int largest_side, Meter& meter, std::span<const Cell> shaded_cells)
    : zoom(view.map(), largest_side),
      is_over_a_picture_(is_over_a_picture(view)),
      is_shaded_(!shaded_cells.empty()),
      backdrop_(std::make_shared<const Bitmap>(backdrop_of(view, zoom, meter, shaded_cells))) {
  if (const WeightRange range(view.map(), meter); range.most > range.least) weights_ = range;
}

Scene::Scene(const MapView& view, Meter& meter, const std::function<Colour(Cell)>& colour_of)
    : zoom(view.map(), Zoom::largest_still),
      backdrop_(std::make_shared<const Bitmap>(zoom.blocks([&](const PaintCell& paint) {
        for_each_cell_of(view.map(), meter, [&](Cell cell) { paint(cell, colour_of(cell)); });
      }))) {}

int Scene::left() const { return is_over_a_picture_ ? 0 : std::max(0, narrowest_legend - zoom.width * zoom.scale) / 2; }

Drawing Scene::drawing(const std::string& title, std::optional<Bitmap> tinted) const {
  Drawing drawing{zoom.width * zoom.scale + 2 * left(), zoom.height * zoom.scale, title};
  drawing.add(Image{tinted ? std::make_shared<const Bitmap>(*std::move(tinted)) : backdrop_, zoom.scale, left()});
  if (zoom.scale >= least_cell_in_a_grid && !is_over_a_picture_) add_grid(drawing);
  return drawing;
}

// The frame lies just inside the map's edge.
void Scene::add_grid(Drawing& drawing) const {
  constexpr Colour rule = colour::mist.towards(colour::faint, 0.35);
  constexpr double frame = 2;
  const double x = left(), scale = zoom.scale, width = zoom.width * scale, height = zoom.height * scale;
  for (int col = 1; col < zoom.width; ++col) drawing.add(Box{x + col * scale, 0, 1, height, rule});
  for (int row = 1; row < zoom.height; ++row) drawing.add(Box{x, row * scale, width, 1, rule});
  for (const double edge : {x, x + width - frame}) drawing.add(Box{edge, 0, frame, height, colour::ink});
  for (const double edge : {0.0, height - frame}) drawing.add(Box{x, edge, width, frame, colour::ink});
}

Point Scene::pixel_of(Point cell) const {
  return {left() + (cell.x + 0.5) * zoom.scale / zoom.shrink, (cell.y + 0.5) * zoom.scale / zoom.shrink};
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

// A mark is nearly twice as wide as the line, and is large enough to find on any map.
void Scene::add_mark(Drawing& drawing, const Key& key, grid::Position at, double corridor) const {
  const double size = std::max(1.9 * line_width(corridor), longer_side() / 80);
  add_symbol(drawing, key.symbol, key.colour, pixel_of(point_of(at)), size);
}

void Scene::add_ends(Drawing& drawing, const MarkedEnds& ends, double corridor) const {
  for (const Cell goal : ends.goals) add_mark(drawing, goal_key, goal, corridor);
  if (ends.nearest) add_mark(drawing, nearest_key, *ends.nearest, corridor);
  for (const Cell start : ends.starts) add_mark(drawing, start_key, start, corridor);
}

void Scene::add_legend(Drawing& drawing, std::vector<Key> keys) const {
  if (is_over_a_picture_) return;
  if (is_shaded_) keys.push_back({MarkShape::patch, shaded(colour::paper), "on a shortest route"});
  add_keys(drawing, keys);
  if (!weights_) return;
  // The two ends of the range say the most, and round numbers go between them where there is room.
  constexpr double least_gap = 0.17;
  std::vector<Tick> ticks = logarithmic_ticks(weights_->least, weights_->most);
  std::erase_if(ticks, [](Tick tick) { return tick.share < least_gap || tick.share > 1 - least_gap; });
  ticks.insert(ticks.end(), {{0, weights_->least}, {1, weights_->most}});
  add_scale(drawing, "weight", colour_of_ground, ticks);
}

}  // namespace fewest::draw
