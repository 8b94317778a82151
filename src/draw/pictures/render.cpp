// Shapes to pixels. A pixel is covered by how far its centre lies inside the shape's edge.
#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/pictures/drawing.hpp"
#include "draw/pictures/font.hpp"

namespace fewest::show {
namespace {

class Painter {
 public:
  explicit Painter(Bitmap& canvas) : canvas_(canvas) {}

  void operator()(const Box& box) {
    const Point half{box.width / 2, box.height / 2};
    for_each_pixel({box.x, box.y}, {box.x + box.width, box.y + box.height}, [&](Point at, std::size_t pixel) {
      const double x = std::abs(at.x - box.x - half.x) - half.x + box.radius;
      const double y = std::abs(at.y - box.y - half.y) - half.y + box.radius;
      const double outside = (x > 0 && y > 0 ? std::sqrt(x * x + y * y) : std::max(x, y)) - box.radius;
      canvas_.pixels[pixel] = canvas_.pixels[pixel].towards(box.colour, std::clamp(0.5 - outside, 0.0, 1.0));
    });
  }

  // Coverage is gathered first, so that a pixel where two segments meet is not painted twice.
  void operator()(const Line& line) {
    coverage_.resize(canvas_.pixels.size());
    for (std::size_t i = 0; i < line.points.size(); ++i) {
      const Point from = line.points[i == 0 ? 0 : i - 1];
      const Point to = line.points[i];
      const int pieces = 1 + static_cast<int>(std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) / 16);
      const auto along = [&](double n) {
        return Point{std::lerp(from.x, to.x, n / pieces), std::lerp(from.y, to.y, n / pieces)};
      };
      for (int piece = 0; piece < pieces; ++piece) cover(along(piece), along(piece + 1), line.width / 2);
    }
    for (const std::size_t pixel : covered_)
      canvas_.pixels[pixel] = canvas_.pixels[pixel].towards(line.colour, std::exchange(coverage_[pixel], 0) / 255.0);
    covered_.clear();
  }

  void operator()(const Text& text) {
    for (const Line& stroke : strokes_of(text)) (*this)(stroke);
  }

  void operator()(const Image& image) {
    const Bitmap& bitmap = *image.bitmap;
    const int right = std::min(canvas_.width, image.x + bitmap.width * image.scale);
    const int bottom = std::min(canvas_.height, image.y + bitmap.height * image.scale);
    for (int y = image.y; y < bottom; ++y)
      for (int x = image.x; x < right; ++x)
        canvas_.at(x, y) = bitmap.at((x - image.x) / image.scale, (y - image.y) / image.scale);
  }

 private:
  void for_each_pixel(Point least, Point most, auto visit) const {
    const int right = std::min(canvas_.width, static_cast<int>(std::ceil(most.x)));
    const int bottom = std::min(canvas_.height, static_cast<int>(std::ceil(most.y)));
    for (int y = std::max(0, static_cast<int>(least.y)); y < bottom; ++y)
      for (int x = std::max(0, static_cast<int>(least.x)); x < right; ++x)
        visit(Point{x + 0.5, y + 0.5}, static_cast<std::size_t>(y) * canvas_.width + x);
  }

  void cover(Point from, Point to, double radius) {
    const Point way{to.x - from.x, to.y - from.y};
    const double squared = std::max(way.x * way.x + way.y * way.y, 1e-9);
    const Point least{std::min(from.x, to.x) - radius, std::min(from.y, to.y) - radius};
    const Point most{std::max(from.x, to.x) + radius, std::max(from.y, to.y) + radius};
    for_each_pixel(least, most, [&](Point at, std::size_t pixel) {
      const double share = std::clamp(((at.x - from.x) * way.x + (at.y - from.y) * way.y) / squared, 0.0, 1.0);
      const Point off{at.x - from.x - share * way.x, at.y - from.y - share * way.y};
      const double inside = std::clamp(radius + 0.5 - std::sqrt(off.x * off.x + off.y * off.y), 0.0, 1.0);
      const auto amount = static_cast<std::uint8_t>(inside * 255);
      if (amount > 0 && coverage_[pixel] == 0) covered_.push_back(pixel);
      coverage_[pixel] = std::max(coverage_[pixel], amount);
    });
  }

  Bitmap& canvas_;
  std::vector<std::uint8_t> coverage_;
  std::vector<std::size_t> covered_;
};

}  // namespace

Bitmap render(const Drawing& drawing) {
  Bitmap canvas{drawing.width, drawing.height};
  Painter painter(canvas);
  for (const auto& shape : drawing.shapes) std::visit(painter, shape);
  return canvas;
}

}  // namespace fewest::show
