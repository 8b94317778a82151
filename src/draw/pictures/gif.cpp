#include <cgif.h>

#include <algorithm>
#include <bit>
#include <span>
#include <stdexcept>

#include "draw/pictures/formats.hpp"

namespace fewest::show {
namespace {

// The commonest colours of a few frames. Colours that agree in five bits a channel count as one.
class Palette {
 public:
  explicit Palette(const Animation& animation) : nearest_(keys, unknown) {
    std::vector<std::pair<std::size_t, Colour>> counts(keys);
    for (const int number : {0, animation.frames / 3, animation.frames * 2 / 3, animation.frames - 1}) {
      for (const Colour colour : render(animation.frame(number).drawing).pixels) {
        auto& [count, sample] = counts[key_of(colour)];
        if (std::has_single_bit(++count) || colour == colour::paper) sample = colour;
      }
    }
    std::ranges::sort(counts, std::greater{},
                      [](const auto& entry) { return std::pair(entry.first, key_of(entry.second)); });
    for (const auto& [count, colour] : std::span(counts).first(unknown))
      if (count > 0) colours.push_back(colour);
  }

  std::vector<Colour> colours;

  std::uint8_t index_of(Colour colour) {
    std::uint8_t& index = nearest_[key_of(colour)];
    if (index != unknown) return index;
    const auto nearest = std::ranges::min_element(colours, {}, [&](Colour other) {
      return 3 * std::abs(other.red - colour.red) + 4 * std::abs(other.green - colour.green) +
             2 * std::abs(other.blue - colour.blue);
    });
    return index = static_cast<std::uint8_t>(nearest - colours.begin());
  }

 private:
  static constexpr std::size_t keys = 1 << 15;
  static constexpr std::uint8_t unknown = 255;  // cgif keeps one index for pixels that have not changed.

  static std::size_t key_of(Colour colour) { return colour.red / 8U << 10 | colour.green / 8U << 5 | colour.blue / 8U; }

  std::vector<std::uint8_t> nearest_;
};

}  // namespace

void write_gif(Output& out, const Animation& animation) {
  Palette palette(animation);
  const Drawing first = animation.frame(0).drawing;
  std::string bytes;  // No exception may pass through cgif, so it writes here.
  CGIF_Config config{};
  config.pGlobalPalette = reinterpret_cast<std::uint8_t*>(palette.colours.data());
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.colours.size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<std::uint16_t>(first.width);
  config.height = static_cast<std::uint16_t>(first.height);
  config.pContext = &bytes;
  config.pWriteFn = [](void* into, const std::uint8_t* data, std::size_t size) {
    try {
      static_cast<std::string*>(into)->append(data, data + size);
      return 0;
    } catch (const std::bad_alloc&) {
      return -1;
    }
  };
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif(cgif_newgif(&config), cgif_close);
  bool good = gif != nullptr;
  std::vector<std::uint8_t> indexes(static_cast<std::size_t>(first.width) * first.height);
  for (int number = 0; number < animation.frames && good; ++number) {
    const Animation::Frame frame = animation.frame(number);
    std::ranges::transform(render(frame.drawing).pixels, indexes.begin(),
                           [&](Colour c) { return palette.index_of(c); });
    CGIF_FrameConfig settings{};
    settings.pImageData = indexes.data();
    settings.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    settings.delay = static_cast<std::uint16_t>(frame.hundredths);
    good = cgif_addframe(gif.get(), &settings) == CGIF_OK;
    out.write(std::exchange(bytes, {}));
    out.flush();
  }
  if (!good || cgif_close(gif.release()) != CGIF_OK) throw std::runtime_error("cannot make a GIF");
  out.write(bytes);
}

}  // namespace fewest::show
