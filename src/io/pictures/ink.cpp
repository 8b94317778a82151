// One pass takes histograms, and a second sorts the pixels.
#include "io/pictures/ink.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/pictures/shapes.hpp"

namespace fewest::io {
namespace {

using Histogram = std::array<double, 256>;

Hue hue_of(Colour c) {
  if (c.red == c.green && c.green == c.blue) return no_hue;
  if (c.red >= 120 && c.red - std::max(c.green, c.blue) >= 80 && c.green < 130) return red;
  if (c.green >= 90 && c.green - c.red >= 50 && c.green - c.blue >= 35) return green;
  return c.blue >= 120 && c.blue - c.red >= 80 && c.blue - c.green >= 30 ? blue : no_hue;
}

struct Tones {
  int threshold = -1;            // Light is above it.
  double dark = 0, light = 255;  // Mean greys.
  double dark_pixels = 0, light_pixels = 0;
};

// The split with the greatest variance between its two sides (Otsu, 1979).
Tones tones_of(const Histogram& counts) {
  double pixels = 0, sum = 0;
  for (int grey = 0; grey < 256; ++grey) {
    pixels += counts[grey];
    sum += counts[grey] * grey;
  }
  Tones best{.light_pixels = pixels};
  double best_variance = 0, below = 0, below_sum = 0;
  for (int grey = 0; grey < 255; ++grey) {
    below += counts[grey];
    below_sum += counts[grey] * grey;
    if (below == 0 || below == pixels) continue;
    const Tones tones{0, below_sum / below, (sum - below_sum) / (pixels - below), below, pixels - below};
    const double variance = below * (pixels - below) * std::pow(tones.light - tones.dark, 2);
    if (variance <= best_variance || tones.light - tones.dark < 12) continue;
    best_variance = variance;
    best = tones;
  }
  if (best_variance == 0) return best;
  // Smoothing spreads a thin wall over two pale pixels, so the threshold leans towards the background.
  double lean = 0.5;
  if (best.light_pixels > 0.65 * pixels) lean = 0.62;
  if (best.dark_pixels > 0.65 * pixels) lean = 0.38;
  best.threshold = static_cast<int>(best.dark + lean * (best.light - best.dark));
  return best;
}

}  // namespace

Ink ink_of(const Picture& picture) {
  std::array<std::array<std::uint32_t, 256>, 4> counts{};
  std::array<Box, 3> boxes;
  picture.for_each_pixel([&](grid::Cell cell, Colour colour) {
    colour = colour.over_white();
    const Hue hue = hue_of(colour);
    ++counts[hue][colour.grey()];
    if (hue != no_hue) boxes[hue].add(cell);
  });
  const auto histogram_of = [&](auto includes) {
    Histogram sum{};
    for (const Hue hue : {red, green, blue, no_hue})
      if (includes(hue)) std::ranges::transform(sum, counts[hue], sum.begin(), std::plus{});
    return sum;
  };

  // A hue that is spread over the picture, and is much of a tone, is that of the walls or the floor.
  Ink ink{grid::BitGrid(picture.rows, picture.cols), {}};
  const auto all = static_cast<double>(ink.light.cells());
  const Tones rough = tones_of(histogram_of([](Hue) { return true; }));
  for (const Hue hue : {red, green, blue}) {
    const double pixels = std::accumulate(counts[hue].begin(), counts[hue].end(), 0.0);
    const bool is_a_tone =
        boxes[hue].area() > 0.3 * all && pixels > 0.35 * std::min(rough.dark_pixels, rough.light_pixels);
    if (pixels > 0 && !is_a_tone) ink.marks[hue] = ink.light;
  }
  const Histogram plain = histogram_of([&](Hue hue) { return hue == no_hue || !ink.marks[hue]; });
  const Tones tones = tones_of(plain);
  for (int grey = 0; grey < 256; ++grey)
    if (std::min(std::abs(grey - tones.dark), std::abs(grey - tones.light)) > (tones.light - tones.dark) / 4)
      ink.blurred += plain[grey] / all;

  const std::span<std::uint64_t> light = ink.light.words();
  picture.for_each_pixel([&](grid::Cell cell, Colour colour) {
    colour = colour.over_white();
    const auto at = static_cast<std::uint32_t>(ink.light.index(cell));
    light[at / 64] |= std::uint64_t{colour.grey() > tones.threshold} << at % 64;
    if (const Hue hue = hue_of(colour); hue != no_hue && ink.marks[hue]) ink.marks[hue]->set(cell, true);
  });
  return ink;
}

}  // namespace fewest::io
