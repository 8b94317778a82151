#include "draw/charts/ticks.hpp"

#include <cassert>
#include <cmath>

namespace fewest::draw {
namespace {

constexpr int most_intervals = 6;
constexpr double rounding = 1e-9;  // Lets a tick fall on the very end.

double interval_for(double range) {
  const double power = std::pow(10, std::floor(std::log10(range / most_intervals)));
  for (const double factor : {1, 2, 5})
    if (range <= most_intervals * factor * power) return factor * power;
  return 10 * power;
}

}  // namespace

std::vector<Tick> linear_ticks(double most) {
  if (most <= 0) return {{0, 0}};
  const double interval = interval_for(most);
  std::vector<Tick> ticks;
  for (int i = 0; i * interval <= most * (1 + rounding); ++i) ticks.push_back({i * interval / most, i * interval});
  return ticks;
}

std::vector<Tick> logarithmic_ticks(double least, double most) {
  assert(least > 0 && most > least);
  const double decades = std::log10(most / least);
  const int stride = static_cast<int>(std::ceil(decades / (most_intervals - 1)));
  const bool is_short = decades <= 1.7;
  std::vector<Tick> ticks;
  for (int power = static_cast<int>(std::floor(std::log10(least))); power <= std::log10(most) + rounding; ++power) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * std::pow(10, power);
      const double share = std::log10(value / least) / decades;
      const bool is_round = is_short || (factor == 1 && power % stride == 0);
      if (is_round && share > -rounding && share < 1 + rounding) ticks.push_back({share, value});
    }
  }
  return ticks;
}

}  // namespace fewest::draw
