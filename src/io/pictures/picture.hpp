// A picture in any format, decoded a row at a time, as often as is needed. It is never held whole.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "grid/steps.hpp"
#include "io/source.hpp"

namespace fewest::io {

struct Colour {
  std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;

  [[nodiscard]] int grey() const { return (306 * red + 601 * green + 117 * blue) >> 10; }

  [[nodiscard]] Colour over_white() const {
    if (alpha == 255) return *this;
    const auto mixed = [&](int channel) { return static_cast<std::uint8_t>(255 - (255 - channel) * alpha / 255); };
    return {mixed(red), mixed(green), mixed(blue)};
  }
};

// Pixels along a line. Interlacing spaces them out, and a rotation may turn the line.
struct PixelRun {
  std::span<const Colour> colours;
  grid::Cell first;
  grid::Cell step{0, 1};
};

using TakeRun = std::function<void(const PixelRun&)>;

struct Picture {
  std::string_view format;
  int rows = 0, cols = 0;
  std::function<void(const TakeRun&)> decode;  // Gives each pixel once, in any order. Throws Error.
  int orientation = 1;                         // As EXIF numbers them.

  void for_each_pixel(auto visit) const {
    decode([&](const PixelRun& run) {
      grid::Cell cell = run.first;
      for (const Colour colour : run.colours) {
        visit(cell, colour);
        cell = {cell.row + run.step.row, cell.col + run.step.col};
      }
    });
  }
};

// Nothing if the source is not a picture. The source must outlive it.
std::optional<Picture> picture_in(const Source& source, bool upright = true);

Picture png_picture(const Source& source);
Picture jpeg_picture(const Source& source);
Picture gif_picture(const Source& source);
Picture bmp_picture(const Source& source);
Picture netpbm_picture(const Source& source);

// From an EXIF block that begins with its TIFF header; 1 if it does not say.
int exif_orientation(std::string_view tiff);

}  // namespace fewest::io
