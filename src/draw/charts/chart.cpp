#include "draw/charts/chart.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fewest::draw {
namespace {

// Across the page there are the labels, the bars, and then room for the longest text.
constexpr int chart_width = 800;
constexpr double chart_margin = 20;
constexpr double bars_left = 140;
constexpr double longest_bar = 420;
constexpr double label_gap = 9;

constexpr double heading_size = 17;
constexpr double heading_height = 30;

// A chart with more bars than this has thinner ones.
constexpr std::size_t most_thick_bars = 20;

// The share of the longest bar that each value gets.
class BarScale {
 public:
  explicit BarScale(const Chart& chart) : logarithmic_(chart.logarithmic) {
    for (const Bar& bar : chart.bars) {
      if (bar.value > 0) least_ = std::min(least_, bar.value);
      most_ = std::max(most_, bar.value);
    }
  }

  // A logarithmic scale starts at half of the least value, so that even that has a bar.
  [[nodiscard]] double share_of(double value) const {
    if (value <= 0) return 0;
    const double origin = least_ / 2;
    return logarithmic_ ? std::log(value / origin) / std::log(most_ / origin) : value / most_;
  }

 private:
  bool logarithmic_;
  double least_ = std::numeric_limits<double>::infinity();
  double most_ = 0;
};

// Returns where the next chart begins.
double add_chart(Drawing& drawing, const Chart& chart, double top) {
  const bool is_thin = chart.bars.size() > most_thick_bars;
  const double pitch = is_thin ? 15 : 24;
  const double text_size = is_thin ? 11 : 14;
  const double padding = 2;  // Above and below each bar.
  const std::string heading = chart.heading + (chart.logarithmic ? " (logarithmic scale)" : "");
  drawing.add(Text{{chart_margin, top + heading_height / 3}, heading, heading_size});
  top += heading_height;

  const BarScale scale(chart);
  for (const Bar& bar : chart.bars) {
    const double length = std::max(1.0, longest_bar * scale.share_of(bar.value));
    const double middle = top + pitch / 2;
    drawing.add(Text{{bars_left - label_gap, middle}, bar.label, text_size, Align::right});
    drawing.add(
        Box{bars_left, top + padding, length, pitch - 2 * padding, bar.doubtful ? colour::orange : colour::blue});
    drawing.add(Text{{bars_left + length + label_gap, middle}, bar.text, text_size});
    top += pitch;
  }
  return top + chart_margin;
}

}  // namespace

Drawing lay_out_charts(const std::string& title, const std::vector<Chart>& charts) {
  Drawing drawing{.width = chart_width, .title = title};
  double top = chart_margin;
  for (const Chart& chart : charts) top = add_chart(drawing, chart, top);
  drawing.height = static_cast<int>(top);
  return drawing;
}

}  // namespace fewest::draw
