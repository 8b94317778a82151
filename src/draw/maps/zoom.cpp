#include "draw/maps/zoom.hpp"

#include <algorithm>
#include <cstdint>

namespace fewest::draw {
namespace {

// A small map is enlarged to about this many pixels, but its cells do not grow past the second.
constexpr int usual_side = 900;
constexpr int largest_cell = 56;

constexpr int divided_up(int amount, int divisor) { return (amount + divisor - 1) / divisor; }

int longer_side(const grid::Map& map) { return std::max({map.rows(), map.cols(), 1}); }

// At most 16 x 16 colours are added, so the sums fit.
struct ColourSum {
  static constexpr int most_on_a_side = 16;

  std::uint16_t red = 0, green = 0, blue = 0, count = 0;

  void add(Colour colour) {
    assert(count < most_on_a_side * most_on_a_side);
    red += colour.red;
    green += colour.green;
    blue += colour.blue;
    ++count;
  }

  [[nodiscard]] Colour mean() const {
    if (count == 0) return colour::paper;
    const auto mean_of = [&](int sum) { return static_cast<std::uint8_t>(sum / count); };
    return {mean_of(red), mean_of(green), mean_of(blue)};
  }
};

}  // namespace

Zoom::Zoom(const grid::Map& map, int largest_side)
    : shrink(divided_up(longer_side(map), largest_side)),
      scale(std::clamp(std::min(usual_side, largest_side) / longer_side(map), 1, largest_cell)),
      width(divided_up(map.cols(), shrink)),
      height(divided_up(map.rows(), shrink)) {
  assert(shrink == 1 || scale == 1);
}

Bitmap Zoom::blocks(const std::function<void(const PaintCell&)>& paint_all) const {
  Bitmap bitmap{width, height};
  if (shrink == 1) {
    paint_all([&](grid::Cell cell, Colour colour) { bitmap.at(cell.col, cell.row) = colour; });
    return bitmap;
  }
  // A very large block is sampled. The stride is odd, so as to meet both a maze's walls and its corridors.
  const int stride = divided_up(shrink, ColourSum::most_on_a_side) | 1;
  std::vector<ColourSum> sums(bitmap.pixels.size());
  paint_all([&](grid::Cell cell, Colour colour) {
    if (stride == 1 || (cell.row % stride == 0 && cell.col % stride == 0)) sums[block_of(cell)].add(colour);
  });
  std::ranges::transform(sums, bitmap.pixels.begin(), &ColourSum::mean);
  return bitmap;
}

}  // namespace fewest::draw
