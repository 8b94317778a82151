// Drawings as files.
#pragma once

#include <functional>
#include <new>
#include <string>

#include "draw/canvas/drawing.hpp"
#include "draw/sink.hpp"

namespace fewest::draw {

// Its frames are all of one size, and are drawn when they are needed.
struct Animation {
  struct Frame {
    Drawing drawing;
    int centiseconds;  // How long it is shown.
  };

  int frames;
  std::function<Frame(int)> frame;
};

void write_png(Sink& sink, const Bitmap& bitmap);
void write_svg(Sink& sink, const Drawing& drawing);
void write_gif(Sink& sink, const Animation& animation);

// A PNG file in base 64, to go inside an SVG file.
std::string png_in_base64(const Bitmap& bitmap, Meter& meter);

// For a C library's callback, which must not throw. False if there is no memory.
inline bool try_append(std::string& file, const unsigned char* bytes, std::size_t count) noexcept {
  try {
    file.append(reinterpret_cast<const char*>(bytes), count);
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

}  // namespace fewest::draw
