// Drawings as files.
#pragma once

#include <functional>
#include <string>

#include "draw/output.hpp"
#include "draw/pictures/drawing.hpp"

namespace fewest::show {

// Its frames are all of one size, and are drawn when they are needed.
struct Animation {
  struct Frame {
    Drawing drawing;
    int hundredths;  // Of a second.
  };

  int frames;
  std::function<Frame(int)> frame;
};

std::string png_of(const Bitmap& bitmap);
void write_svg(Output& out, const Drawing& drawing);
void write_gif(Output& out, const Animation& animation);

}  // namespace fewest::show
