// Animated GIF by cgif, with one palette for all the frames.
#include <cgif.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <new>
#include <span>

#include "draw/formats/formats.hpp"

namespace fewest::draw {
namespace {

// The commonest colours of four of the frames. Colours that agree in five bits a channel share a bin, and count as one.
class Palette {
 public:
  Palette(const Animation& animation, Meter& meter) : nearest_(bin_count, unknown) {
    std::vector<Bin> bins(bin_count);
    for (const int number : {0, animation.frames / 3, animation.frames * 2 / 3, animation.frames - 1}) {
      for (const Colour colour : rasterise(animation.frame(number).drawing, meter).pixels) {
        Bin& bin = bins[bin_of(colour)];
        // The sample is renewed as the count doubles, so it is likely to be the bin's commonest colour.
        if (std::has_single_bit(++bin.count) || colour == colour::paper) bin.sample = colour;
      }
    }
    std::ranges::sort(bins, std::greater{}, [](const Bin& bin) { return std::pair(bin.count, bin_of(bin.sample)); });
    for (const Bin& bin : std::span(bins).first(most_colours))
      if (bin.count > 0) colours.push_back(bin.sample);
  }

  std::vector<Colour> colours;

  std::uint8_t index_of(Colour colour) {
    std::uint8_t& index = nearest_[bin_of(colour)];
    if (index != unknown) return index;
    const auto nearest = std::ranges::min_element(colours, {}, [&](Colour other) { return difference(colour, other); });
    index = static_cast<std::uint8_t>(nearest - colours.begin());
    return index;
  }

 private:
  struct Bin {
    std::size_t count = 0;
    Colour sample;
  };

  static constexpr std::size_t bin_count = 1 << 15;
  static constexpr std::uint8_t most_colours = 255;  // cgif keeps one index for pixels that have not changed.
  static constexpr std::uint8_t unknown = most_colours;

  static std::size_t bin_of(Colour colour) {
    return (colour.red / 8U) << 10 | (colour.green / 8U) << 5 | (colour.blue / 8U);
  }

  // The eye is most sensitive to green, and least to blue.
  static int difference(Colour a, Colour b) {
    return 3 * std::abs(a.red - b.red) + 4 * std::abs(a.green - b.green) + 2 * std::abs(a.blue - b.blue);
  }

  std::vector<std::uint8_t> nearest_;  // For each bin, the index of the nearest colour, found when it is first needed.
};

}  // namespace

// The sizes and the palette are valid, so cgif can fail only for lack of memory.
void write_gif(Sink& sink, const Animation& animation) {
  assert(animation.frames > 0);
  Meter& meter = sink.meter();
  Palette palette(animation, meter);
  if (sink.stopped()) return;

  const Drawing first = animation.frame(0).drawing;
  std::string pending;  // No exception may pass through cgif, so it writes here and not to the sink.
  CGIF_Config config{};
  config.pGlobalPalette = reinterpret_cast<std::uint8_t*>(palette.colours.data());
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.colours.size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<std::uint16_t>(first.width);
  config.height = static_cast<std::uint16_t>(first.height);
  config.pContext = &pending;
  config.pWriteFn = [](void* file, const std::uint8_t* bytes, std::size_t count) {
    return try_append(*static_cast<std::string*>(file), bytes, count) ? 0 : -1;
  };
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif(cgif_newgif(&config), cgif_close);
  if (!gif) throw std::bad_alloc();

  std::vector<std::uint8_t> indexes(static_cast<std::size_t>(first.width) * first.height);
  for (int number = 0; number < animation.frames; ++number) {
    meter.progress.fraction = static_cast<double>(number) / animation.frames;
    const Animation::Frame frame = animation.frame(number);
    const Bitmap bitmap = rasterise(frame.drawing, meter);
    if (sink.stopped()) return;
    assert(bitmap.pixels.size() == indexes.size());
    std::ranges::transform(bitmap.pixels, indexes.begin(), [&](Colour colour) { return palette.index_of(colour); });
    CGIF_FrameConfig settings{};
    settings.pImageData = indexes.data();
    settings.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    settings.delay = static_cast<std::uint16_t>(frame.centiseconds);
    if (cgif_addframe(gif.get(), &settings) != CGIF_OK) throw std::bad_alloc();
    sink.write(std::exchange(pending, {}));
  }
  if (cgif_close(gif.release()) != CGIF_OK) throw std::bad_alloc();
  sink.write(pending);
}

}  // namespace fewest::draw
