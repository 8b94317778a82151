#include "draw/pictures/chart.hpp"

#include <algorithm>
#include <cmath>

namespace fewest::show {
namespace {

constexpr double margin = 20;
constexpr double bars_left = 140;
constexpr double longest_bar = 420;

// Returns where the next chart begins.
double add_chart(Drawing& drawing, const Chart& chart, double top) {
  const double pitch = chart.bars.size() > 20 ? 15 : 24;
  const double size = std::min(15.0, 0.8 * pitch);
  double least = std::numeric_limits<double>::infinity();
  double most = 0;
  for (const Bar& bar : chart.bars) {
    if (bar.value > 0) least = std::min(least, bar.value);
    most = std::max(most, bar.value);
  }
  const auto share_of = [&](double value) {
    if (value <= 0) return 0.0;
    return chart.logarithmic ? std::log(2 * value / least) / std::log(2 * most / least) : value / most;
  };
  drawing.add(Text{{margin, top + 10}, chart.heading + (chart.logarithmic ? " (logarithmic scale)" : ""), 18});
  top += 30;
  for (const Bar& bar : chart.bars) {
    const double length = std::max(1.0, longest_bar * share_of(bar.value));
    drawing.add(Text{{bars_left - 10, top + pitch / 2}, bar.label, size, Align::right});
    drawing.add(Box{bars_left, top + 2, length, pitch - 4, bar.doubtful ? colour::orange : colour::blue, 0.5});
    drawing.add(Text{{bars_left + length + 8, top + pitch / 2}, bar.text, size});
    top += pitch;
  }
  return top + margin;
}

}  // namespace

Drawing draw_charts(const std::string& title, const std::vector<Chart>& charts) {
  Drawing drawing{.width = 800, .title = title};
  double top = margin;
  for (const Chart& chart : charts) top = add_chart(drawing, chart, top);
  drawing.height = static_cast<int>(top);
  return drawing;
}

}  // namespace fewest::show
