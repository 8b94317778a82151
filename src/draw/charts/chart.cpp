#include "draw/charts/chart.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "draw/charts/ticks.hpp"
#include "support/words.hpp"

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
    return logarithmic_ ? std::log(value / origin()) / std::log(most_ / origin()) : value / most_;
  }

  // The lengths of linear bars speak for themselves.
  [[nodiscard]] std::vector<Tick> ticks() const {
    return logarithmic_ && most_ > 0 ? logarithmic_ticks(origin(), most_) : std::vector<Tick>();
  }

 private:
  [[nodiscard]] double origin() const { return least_ / 2; }

  bool logarithmic_;
  double least_ = std::numeric_limits<double>::infinity();
  double most_ = 0;
};

// For a round number.
std::string count_in_words(double count) {
  for (const auto& [unit, name] : {std::pair{1e12, "trillion"}, {1e9, "billion"}, {1e6, "million"}})
    if (count >= unit) return fmt::format("{:g} {}", count / unit, name);
  return count < 1 ? fmt::format("{:g}", count) : support::grouped(static_cast<std::uint64_t>(std::llround(count)));
}

// A rule behind the bars for each tick, with its number below them. Returns the height of those numbers.
double add_axis(Drawing& drawing, const Chart& chart, const std::vector<Tick>& ticks, double top, double bottom) {
  constexpr double text_size = 12;
  for (const auto [share, value] : ticks) {
    const double x = std::floor(bars_left + longest_bar * share);
    const std::string words = chart.words_for != nullptr ? chart.words_for(value) : count_in_words(value);
    drawing.add(Box{x, top, 1, bottom - top + 3, colour::mist.towards(colour::faint, 0.2)});
    drawing.add(Text{{x, bottom + text_size}, words, text_size, Align::centre, colour::faint});
  }
  return ticks.empty() ? 0 : 1.5 * text_size;
}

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
  const double axis_height =
      add_axis(drawing, chart, scale.ticks(), top, top + pitch * static_cast<double>(chart.bars.size()));
  for (const Bar& bar : chart.bars) {
    const double length = std::max(1.0, longest_bar * scale.share_of(bar.value));
    const double middle = top + pitch / 2;
    drawing.add(Text{{bars_left - label_gap, middle}, bar.label, text_size, Align::right});
    drawing.add(
        Box{bars_left, top + padding, length, pitch - 2 * padding, bar.doubtful ? colour::orange : colour::blue});
    drawing.add(Text{{bars_left + length + label_gap, middle}, bar.text, text_size});
    top += pitch;
  }
  return top + axis_height + chart_margin;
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
