// Bar charts, with the bars lying across the page.
#pragma once

#include <string>
#include <vector>

#include "draw/canvas/drawing.hpp"

namespace fewest::draw {

struct Bar {
  std::string label;
  double value = 0;
  std::string text;       // The value in words, after the bar.
  bool doubtful = false;  // Drawn in another colour; the text says why.
};

struct Chart {
  std::string heading;
  std::vector<Bar> bars;
  bool logarithmic = false;
  std::string (*words_for)(double) = nullptr;  // For the numbers on a logarithmic axis, if they are not plain counts.
};

// The charts, one above another.
Drawing lay_out_charts(const std::string& title, const std::vector<Chart>& charts);

}  // namespace fewest::draw
