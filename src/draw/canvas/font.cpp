#include "draw/canvas/font.hpp"

#define STBTT_STATIC  // So that a program may have its own copy.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include <fewest/search/error.hpp>

#include "draw/embedded.hpp"
#include "draw/formats/markup.hpp"

namespace fewest::draw {
namespace {

constexpr int missing_glyph = 0;

// The box for a missing character is drawn here, because a font's own may be blank. These are shares of the em.
constexpr double box_advance = 0.7;
constexpr double box_margin = 0.1;

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo loaded = [] {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(embedded_font().data());
    const int offset = stbtt_GetFontOffsetForIndex(bytes, 0);
    stbtt_fontinfo info{};
    if (offset < 0 || stbtt_InitFont(&info, bytes, offset) == 0)
      throw Error(ErrorCode::unsupported, "the font that this build embeds is not a TrueType font");
    return info;
  }();
  return loaded;
}

struct PlacedGlyph {
  int glyph;
  double x;  // From the start of the text.
};

struct GlyphRun {
  std::vector<PlacedGlyph> glyphs;
  double width = 0;
};

// `scale` is the pixels in a unit of the font.
GlyphRun set_line(const Text& text, double scale) {
  GlyphRun line;
  for (const char32_t character : code_points_of(text.words)) {
    const int glyph = stbtt_FindGlyphIndex(&font(), static_cast<int>(character));
    if (!line.glyphs.empty()) line.width += scale * stbtt_GetGlyphKernAdvance(&font(), line.glyphs.back().glyph, glyph);
    line.glyphs.push_back({glyph, line.width});
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font(), glyph, &advance, nullptr);
    line.width += glyph == missing_glyph ? box_advance * text.size : scale * advance;
  }
  return line;
}

void cover_box(double x, int baseline, double size, const CoverPixel& cover) {
  const int left = static_cast<int>(std::lround(x + box_margin * size));
  const int right = static_cast<int>(std::lround(x + (box_advance - box_margin) * size));
  const int top = baseline - static_cast<int>(std::lround(digit_height * size));
  const int stroke = std::max(1, static_cast<int>(size / 14));
  for (int row = top; row < baseline; ++row) {
    for (int col = left; col < right; ++col) {
      const int from_edge = std::min({row - top, baseline - 1 - row, col - left, right - 1 - col});
      if (from_edge < stroke) cover(col, row, 1);
    }
  }
}

// The glyph is shifted by the fraction of a pixel in `x`, which keeps the spacing even.
void cover_glyph(int glyph, double x, int baseline, float scale, const CoverPixel& cover) {
  const int origin = static_cast<int>(std::floor(x));
  const auto shift = static_cast<float>(x - origin);
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  stbtt_GetGlyphBitmapBoxSubpixel(&font(), glyph, scale, scale, shift, 0, &left, &top, &right, &bottom);
  const int width = right - left;
  const int height = bottom - top;
  if (width <= 0 || height <= 0) return;  // A space.
  std::vector<unsigned char> mask(static_cast<std::size_t>(width) * height);
  stbtt_MakeGlyphBitmapSubpixel(&font(), mask.data(), width, height, width, scale, scale, shift, 0, glyph);
  for (int row = 0; row < height; ++row) {
    for (int col = 0; col < width; ++col) {
      const unsigned char amount = mask[static_cast<std::size_t>(row) * width + col];
      if (amount > 0) cover(origin + left + col, baseline + top + row, amount / 255.0);
    }
  }
}

}  // namespace

void rasterise_text(const Text& text, const CoverPixel& cover) {
  const float scale = stbtt_ScaleForMappingEmToPixels(&font(), static_cast<float>(text.size));
  const GlyphRun line = set_line(text, scale);
  double left = text.at.x;
  if (text.align == Align::centre) left -= line.width / 2;
  if (text.align == Align::right) left -= line.width;
  // On a whole pixel, the feet of the letters are sharp.
  const int baseline = static_cast<int>(std::lround(text.at.y + digit_height * text.size / 2));
  for (const auto [glyph, x] : line.glyphs) {
    if (glyph == missing_glyph) {
      cover_box(left + x, baseline, text.size, cover);
    } else {
      cover_glyph(glyph, left + x, baseline, scale, cover);
    }
  }
}

}  // namespace fewest::draw
