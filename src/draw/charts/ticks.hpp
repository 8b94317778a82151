// The round numbers along an axis.
#pragma once

#include <vector>

namespace fewest::draw {

struct Tick {
  double share;  // Of the way along the axis.
  double value;
};

// From 0, at multiples of 1, 2 or 5 times a power of ten.
std::vector<Tick> linear_ticks(double most);

// At powers of ten, or some of them; and in a short range at 2 and 5 times those too.
std::vector<Tick> logarithmic_ticks(double least, double most);

}  // namespace fewest::draw
