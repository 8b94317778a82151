// Shapes to pixels. Edges are smoothed by a signed distance: a pixel whose centre is half a pixel inside a shape is
// fully covered, and one whose centre is half a pixel outside is not covered at all.
#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/canvas/drawing.hpp"
#include "draw/canvas/font.hpp"

namespace fewest::draw {
namespace {

double coverage_at(double distance_outside) { return std::clamp(0.5 - distance_outside, 0.0, 1.0); }

class Rasteriser {
 public:
  Rasteriser(Bitmap& canvas, Meter& meter) : canvas_(canvas), meter_(meter) {}

  // A rounded box is a smaller sharp one, grown on every side by the radius.
  void operator()(const Box& box) {
    const Point centre{box.x + box.width / 2, box.y + box.height / 2};
    const Point inner_half{box.width / 2 - box.radius, box.height / 2 - box.radius};
    for_each_pixel({box.x, box.y}, {box.x + box.width, box.y + box.height}, [&](Point at, std::size_t pixel) {
      const double x = std::abs(at.x - centre.x) - inner_half.x;
      const double y = std::abs(at.y - centre.y) - inner_half.y;
      const bool is_past_a_corner = x > 0 && y > 0;
      const double from_inner = is_past_a_corner ? std::sqrt(x * x + y * y) : std::max(x, y);
      blend(pixel, box.colour, coverage_at(from_inner - box.radius));
    });
  }

  // Coverage is gathered first, so that a pixel where two segments meet is not painted twice.
  void operator()(const Line& line) {
    coverage_.resize(canvas_.pixels.size());
    for (std::size_t i = 0; i < line.points.size() && meter_.alive(); ++i)
      cover_segment(line.points[i == 0 ? 0 : i - 1], line.points[i], line.width / 2);
    for (const std::size_t pixel : covered_) blend(pixel, line.colour, std::exchange(coverage_[pixel], 0) / 255.0);
    covered_.clear();
  }

  void operator()(const Text& text) {
    rasterise_text(text, [&](int x, int y, double coverage) {
      if (x >= 0 && x < canvas_.width && y >= 0 && y < canvas_.height)
        blend(canvas_.index_of(x, y), text.colour, coverage);
    });
  }

  void operator()(const Image& image) {
    const Bitmap& bitmap = *image.bitmap;
    const int right = std::min(canvas_.width, image.x + bitmap.width * image.scale);
    const int bottom = std::min(canvas_.height, image.y + bitmap.height * image.scale);
    for (int y = image.y; y < bottom && meter_.alive(); ++y)
      for (int x = image.x; x < right; ++x)
        canvas_.at(x, y) = bitmap.at((x - image.x) / image.scale, (y - image.y) / image.scale);
  }

 private:
  void blend(std::size_t pixel, Colour colour, double coverage) {
    canvas_.pixels[pixel] = canvas_.pixels[pixel].towards(colour, coverage);
  }

  // Calls `visit(centre, index)` for each pixel of the canvas that a rectangle touches.
  void for_each_pixel(Point least, Point most, auto visit) const {
    const int right = std::min(canvas_.width, static_cast<int>(std::ceil(most.x)));
    const int bottom = std::min(canvas_.height, static_cast<int>(std::ceil(most.y)));
    for (int y = std::max(0, static_cast<int>(least.y)); y < bottom; ++y)
      for (int x = std::max(0, static_cast<int>(least.x)); x < right; ++x)
        visit(Point{x + 0.5, y + 0.5}, canvas_.index_of(x, y));
  }

  // Every pixel of a piece's bounding box is tested, so a long slanting segment is cut into short pieces.
  void cover_segment(Point from, Point to, double radius) {
    constexpr double piece_side = 16;
    const int pieces = 1 + static_cast<int>(std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) / piece_side);
    const auto start_of = [&](double piece) {
      return Point{std::lerp(from.x, to.x, piece / pieces), std::lerp(from.y, to.y, piece / pieces)};
    };
    for (int piece = 0; piece < pieces; ++piece) cover_piece(start_of(piece), start_of(piece + 1), radius);
  }

  void cover_piece(Point from, Point to, double radius) {
    const Point span{to.x - from.x, to.y - from.y};
    const double length_squared = std::max(span.x * span.x + span.y * span.y, 1e-9);  // A disc's is zero.
    const Point least{std::min(from.x, to.x) - radius, std::min(from.y, to.y) - radius};
    const Point most{std::max(from.x, to.x) + radius, std::max(from.y, to.y) + radius};
    for_each_pixel(least, most, [&](Point at, std::size_t pixel) {
      const Point offset{at.x - from.x, at.y - from.y};
      const double along = std::clamp((offset.x * span.x + offset.y * span.y) / length_squared, 0.0, 1.0);
      const Point aside{offset.x - along * span.x, offset.y - along * span.y};
      const double distance = std::sqrt(aside.x * aside.x + aside.y * aside.y);
      const auto amount = static_cast<std::uint8_t>(coverage_at(distance - radius) * 255);
      if (amount > 0 && coverage_[pixel] == 0) covered_.push_back(pixel);
      coverage_[pixel] = std::max(coverage_[pixel], amount);
    });
  }

  Bitmap& canvas_;
  Meter& meter_;
  std::vector<std::uint8_t> coverage_;  // Of each pixel by the present line, from 0 to 255. All zero between lines.
  std::vector<std::size_t> covered_;    // The pixels for which that is not zero.
};

}  // namespace

Bitmap rasterise(const Drawing& drawing, Meter& meter) {
  Bitmap canvas{drawing.width, drawing.height};
  Rasteriser rasteriser(canvas, meter);
  for (const auto& shape : drawing.shapes) {
    if (!meter.alive()) break;
    std::visit(rasteriser, shape);
  }
  return canvas;
}

}  // namespace fewest::draw
