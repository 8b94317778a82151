#include "io/image/tones.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fewest::io {
namespace {

using Histogram = std::array<double, grey_levels>;

// A channel must be bright, and well above the others. Red stops short of orange and yellow. Green may
// be dark, as it is in most palettes, and blue may lean towards cyan.
Hue hue_of(Colour c) {
  if (c.red == c.green && c.green == c.blue) return no_hue;  // The usual case.
  if (c.red >= 120 && c.red - std::max(c.green, c.blue) >= 80 && c.green < 130) return red;
  if (c.green >= 90 && c.green - c.red >= 50 && c.green - c.blue >= 35) return green;
  if (c.blue >= 120 && c.blue - c.red >= 80 && c.blue - c.green >= 30) return blue;
  return no_hue;
}

// The two sides of a histogram. If it has only one tone, every pixel is light.
struct ToneSplit {
  int threshold = -1;  // Light is above it.
  double dark_mean = 0;
  double light_mean = Colour::full;
  double dark_pixels = 0;
  double light_pixels = 0;
};

// Smoothing spreads a thin wall over two pale pixels, so the threshold leans towards the background.
int threshold_between(const ToneSplit& split) {
  constexpr double background_share = 0.65;  // A tone that has this much of the picture is its background.
  const double pixels = split.dark_pixels + split.light_pixels;
  double towards_light = 0.5;
  if (split.light_pixels > background_share * pixels) towards_light = 0.62;
  if (split.dark_pixels > background_share * pixels) towards_light = 0.38;
  return static_cast<int>(split.dark_mean + towards_light * (split.light_mean - split.dark_mean));
}

// The split with the greatest variance between its two sides.
ToneSplit otsu_split(const Histogram& counts) {
  constexpr double least_contrast = 12;  // Greys that are nearer than this are the noise of one tone.
  double pixels = 0;
  double grey_sum = 0;
  for (int grey = 0; grey < grey_levels; ++grey) {
    pixels += counts[grey];
    grey_sum += counts[grey] * grey;
  }
  ToneSplit best{.light_pixels = pixels};
  double best_variance = 0;
  double dark_pixels = 0;
  double dark_sum = 0;
  for (int grey = 0; grey + 1 < grey_levels; ++grey) {
    dark_pixels += counts[grey];
    dark_sum += counts[grey] * grey;
    const double light_pixels = pixels - dark_pixels;
    if (dark_pixels == 0 || light_pixels == 0) continue;
    const ToneSplit split{grey, dark_sum / dark_pixels, (grey_sum - dark_sum) / light_pixels, dark_pixels,
                          light_pixels};
    const double contrast = split.light_mean - split.dark_mean;
    const double variance = dark_pixels * light_pixels * (contrast * contrast);
    if (variance <= best_variance || contrast < least_contrast) continue;
    best_variance = variance;
    best = split;
  }
  if (best_variance > 0) best.threshold = threshold_between(best);
  return best;
}

struct HueSurvey {
  std::array<std::array<std::uint32_t, grey_levels>, no_hue + 1> counts{};  // By hue and grey.
  ByHue<Box> boxes;

  [[nodiscard]] double pixels_of(Hue hue) const { return std::accumulate(counts[hue].begin(), counts[hue].end(), 0.0); }

  [[nodiscard]] Histogram histogram_without(const ByHue<bool>& is_left_out) const {
    Histogram sum{};
    for (const Hue hue : {red, green, blue, no_hue})
      if (hue == no_hue || !is_left_out[hue]) std::ranges::transform(sum, counts[hue], sum.begin(), std::plus{});
    return sum;
  }
};

HueSurvey survey_hues(const Picture& picture, Budget& budget) {
  HueSurvey survey;
  picture.for_each_pixel(budget, [&](Cell cell, Colour colour) {
    colour = colour.over_white();
    const Hue hue = hue_of(colour);
    ++survey.counts[hue][colour.grey()];
    if (hue != no_hue) survey.boxes[hue].add(cell);
  });
  return survey;
}

// A hue that is spread over the picture, and is much of a tone, is that of the walls or the floor.
ByHue<bool> hues_of_marks(const HueSurvey& survey, double all_pixels) {
  constexpr double least_spread = 0.3;          // Of the picture's area.
  constexpr double least_share_of_tone = 0.35;  // Of the rarer tone's pixels.
  const ToneSplit rough = otsu_split(survey.histogram_without({}));
  ByHue<bool> is_mark{};
  for (const Hue hue : mark_hues) {
    const double pixels = survey.pixels_of(hue);
    const bool is_spread = survey.boxes[hue].area() > least_spread * all_pixels;
    const bool is_much = pixels > least_share_of_tone * std::min(rough.dark_pixels, rough.light_pixels);
    is_mark[hue] = pixels > 0 && !(is_spread && is_much);
  }
  return is_mark;
}

// The pixels that are farther from each tone than a quarter of the contrast.
double count_blurred(const Histogram& counts, const ToneSplit& split) {
  double blurred = 0;
  for (int grey = 0; grey < grey_levels; ++grey) {
    const double from_nearer_tone = std::min(std::abs(grey - split.dark_mean), std::abs(grey - split.light_mean));
    if (from_nearer_tone > (split.light_mean - split.dark_mean) / 4) blurred += counts[grey];
  }
  return blurred;
}

}  // namespace

Tones tones_of(const Picture& picture, Budget& budget) {
  const HueSurvey survey = survey_hues(picture, budget);
  const double all_pixels = static_cast<double>(picture.rows) * picture.cols;
  const ByHue<bool> is_mark = hues_of_marks(survey, all_pixels);
  const Histogram unmarked = survey.histogram_without(is_mark);
  const ToneSplit split = otsu_split(unmarked);

  Tones tones{.light = Pixels(picture.rows, picture.cols),
              .blurred_share = count_blurred(unmarked, split) / all_pixels};
  for (const Hue hue : mark_hues)
    if (is_mark[hue]) tones.marks[hue].emplace(picture.rows, picture.cols);
  const std::span<std::uint64_t> light_words = tones.light.words();
  picture.for_each_pixel(budget, [&](Cell cell, Colour colour) {
    colour = colour.over_white();
    // Branch-free, because the tone of a fine maze cannot be predicted.
    const std::uint64_t is_light = colour.grey() > split.threshold ? 1 : 0;
    const auto bit = static_cast<std::uint32_t>(tones.light.index(cell));
    light_words[bit / 64] |= is_light << (bit % 64);
    if (const Hue hue = hue_of(colour); hue != no_hue && is_mark[hue]) tones.marks[hue]->set(cell, true);
  });
  return tones;
}

}  // namespace fewest::io
