#include "draw/pictures/maze_scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace fewest::show {
namespace {

using grid::Cell;

constexpr int usual_side = 900;
constexpr int largest_cell = 56;

// Dearer ground is darker.
void paint_map(const grid::Map& map, const PaintCell& paint) {
  const auto for_each_cell = [&](auto visit) {
    for (Cell cell; cell.row < map.rows(); ++cell.row)
      for (cell.col = 0; cell.col < map.cols(); ++cell.col) visit(cell);
  };
  double least = std::numeric_limits<double>::infinity();
  double most = 0;
  for_each_cell([&](Cell cell) {
    if (!map.is_open(cell)) return;
    least = std::min(least, map.weight(cell));
    most = std::max(most, map.weight(cell));
  });
  for_each_cell([&](Cell cell) {
    if (!map.is_open(cell)) return paint(cell, colour::ink);
    const double share = most > least ? std::log(map.weight(cell) / least) / std::log(most / least) : 0;
    paint(cell, colour::paper.towards(colour::faint, 0.8 * share));
  });
}

}  // namespace

Zoom::Zoom(int rows, int cols, int largest_side)
    : shrink((std::max({rows, cols, 1}) + largest_side - 1) / largest_side),
      scale(std::clamp(std::min(usual_side, largest_side) / std::max({rows, cols, 1}), 1, largest_cell)),
      width((cols + shrink - 1) / shrink),
      height((rows + shrink - 1) / shrink) {}

Bitmap Zoom::blocks(const std::function<void(const PaintCell&)>& paint) const {
  Bitmap bitmap{width, height};
  if (shrink == 1) {
    paint([&](Cell cell, Colour colour) { bitmap.at(cell.col, cell.row) = colour; });
    return bitmap;
  }
  // Sums of 256 colours fit in 16 bits, and that many are enough.
  std::vector<std::array<std::uint16_t, 4>> sums(bitmap.pixels.size());
  const int stride = (shrink + 15) / 16 | 1;  // Odd, so as to meet both a maze's walls and its corridors.
  paint([&](Cell cell, Colour colour) {
    if (stride > 1 && (cell.row % stride != 0 || cell.col % stride != 0)) return;
    auto& sum = sums[block_of(cell)];
    sum[0] += colour.red;
    sum[1] += colour.green;
    sum[2] += colour.blue;
    ++sum[3];
  });
  std::ranges::transform(sums, bitmap.pixels.begin(), [](const auto& sum) {
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sum[3] > 0 ? sum[channel] / sum[3] : 255); };
    return Colour{mean(0), mean(1), mean(2)};
  });
  return bitmap;
}

MazeScene::MazeScene(const Maze& maze, const Zoom& fit)
    : zoom(fit), maze_(maze), backdrop_(std::make_shared<Bitmap>(zoom.blocks([&](const PaintCell& paint) {
        maze.original ? maze.original(paint) : paint_map(maze.reading.map, paint);
      }))) {}

Drawing MazeScene::drawing(std::optional<Bitmap> tinted) const {
  Drawing drawing{zoom.width * zoom.scale, zoom.height * zoom.scale, maze_.name};
  drawing.add(Image{tinted ? std::make_shared<const Bitmap>(*std::move(tinted)) : backdrop_, zoom.scale});
  return drawing;
}

CentreLine MazeScene::line_of(const grid::Route& route) const {
  return maze_.original && !maze_.reading.world ? centre_line(maze_.reading.map, route) : turns_of(route.waypoints);
}

Point MazeScene::pixel_of(Point cell) const {
  return {(cell.x + 0.5) * zoom.scale / zoom.shrink, (cell.y + 0.5) * zoom.scale / zoom.shrink};
}

double MazeScene::line_width(double corridor) const {
  const double side = std::max(zoom.width, zoom.height) * zoom.scale;
  return std::clamp(0.36 * corridor * zoom.scale / zoom.shrink, std::max(2.0, side / 1500), std::max(20.0, side / 90));
}

void MazeScene::add_line(Drawing& drawing, const CentreLine& line, double share, Colour colour) const {
  const std::vector<Point>& points = line.points;
  if (points.empty()) return;
  const auto length_to = [&](std::size_t i) {
    return std::hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
  };
  double left = 0;
  for (std::size_t i = 1; i < points.size(); ++i) left += length_to(i) * share;
  Line drawn{{pixel_of(points.back())}, line_width(line.corridor), colour};
  for (std::size_t i = points.size() - 1; i > 0 && left > 0; left -= length_to(i--)) {
    const double part = std::min(1.0, left / length_to(i));
    drawn.points.push_back(
        pixel_of({std::lerp(points[i].x, points[i - 1].x, part), std::lerp(points[i].y, points[i - 1].y, part)}));
  }
  drawing.add(std::move(drawn));
}

void MazeScene::add_ends(Drawing& drawing, Cell start, Cell goal, double corridor) const {
  const double size = std::max(1.9 * line_width(corridor), std::max(drawing.width, drawing.height) / 80.0);
  const auto add = [&](Cell cell, Colour colour, double roundness) {
    const Point at = pixel_of({static_cast<double>(cell.col), static_cast<double>(cell.row)});
    for (const auto& [side, paint] : {std::pair{size * 1.2, colour::paper}, {size, colour}})
      drawing.add(Box{at.x - side / 2, at.y - side / 2, side, side, paint, side * roundness});
  };
  add(goal, colour::blue, 0.12);
  add(start, colour::green, 0.5);
}

Drawing draw_routes(const Maze& maze, std::span<const std::vector<Cell>> routes) {
  constexpr std::array colours{colour::vermilion, colour::sky,   colour::purple,
                               colour::orange,    colour::green, colour::blue};
  const MazeScene scene(maze, Zoom(maze.reading.map.rows(), maze.reading.map.cols(), Zoom::largest_still));
  Drawing drawing = scene.drawing();
  for (std::size_t i = 0; i < routes.size(); ++i)
    scene.add_line(drawing, turns_of(routes[i]), 1, colours[i % colours.size()]);
  if (routes.size() <= 30)
    for (const auto& route : routes) scene.add_ends(drawing, route.front(), route.back());
  return drawing;
}

}  // namespace fewest::show
