// Bar charts.
#pragma once

#include <string>
#include <vector>

#include "draw/pictures/drawing.hpp"

namespace fewest::show {

struct Bar {
  std::string label;
  double value = 0;
  std::string text;
  bool doubtful = false;  // Drawn in another colour; the text says why.
};

struct Chart {
  std::string heading;
  std::vector<Bar> bars;
  bool logarithmic = false;
};

// One above another.
Drawing draw_charts(const std::string& title, const std::vector<Chart>& charts);

}  // namespace fewest::show
