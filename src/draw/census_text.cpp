#include "draw/census_text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "draw/outcome.hpp"
#include "draw/solution_text.hpp"

namespace fewest::show {
namespace {

constexpr std::size_t most_boards_drawn = 24;
constexpr std::size_t chart_lines = 8;

std::uint64_t states_of(const tiles::Census& census) {
  return std::accumulate(census.counts.begin(), census.counts.end(), std::uint64_t{0});
}

std::string why_stopped(const tiles::Census& census) {
  return census.notes.empty() ? std::string(why_not(census.status))
                              : "the census does not fit: " + census.notes.front();
}

// A column for each depth, or for every few if the screen is narrow.
void print_columns(Output& out, std::span<const std::uint64_t> counts, const Style& style) {
  constexpr std::array<std::string_view, 9> eighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::size_t stride = 1 + counts.size() / std::max(style.width, 1);
  const auto most = static_cast<double>(std::ranges::max(counts));
  for (std::size_t line = chart_lines; line-- > 0;) {
    std::string text;
    for (std::size_t depth = 0; depth < counts.size(); depth += stride) {
      const double height = std::ceil(static_cast<double>(counts[depth]) / most * 8 * chart_lines);
      const auto part = static_cast<std::size_t>(std::clamp(height - 8.0 * static_cast<double>(line), 0.0, 8.0));
      text += style.unicode ? eighths[part] : part > 4 ? "#" : part > 0 ? "_" : " ";
    }
    out.print("{}\n", style.paint(text.erase(text.find_last_not_of(' ') + 1), "34"));
  }
  out.print("0{:>{}}\n", counts.size() - 1, (counts.size() - 1) / stride);
}

}  // namespace

void add_census(Record& record, const tiles::Census& census) {
  record.add_outcome(census.status, census.algorithm, census.stats);
  if (!census) record.add("message", why_stopped(census));
  record.add("counts", census.counts).add("states", states_of(census)).add("resumed_at", census.resumed_at);
  if (!census.counts.empty()) record.add("radius", census.counts.size() - 1);
  record.add_list("farthest", [&](auto add) {
    for (const tiles::Board& board : census.farthest) add(rows_of(board));
  });
}

void print_depth(Output& out, int depth, std::uint64_t count) {
  if (depth == 0) out.print("{:>5} {:>19}\n", "depth", "boards");
  out.print("{:>5} {:>19}\n", depth, support::grouped(count));
}

void print_summary(Output& out, const tiles::Census& census, const Style& style) {
  if (census.counts.size() > 2) {
    out.write("\n");
    print_columns(out, census.counts, style);
    out.write("\n");
  }
  if (!census) out.print("{}\n", sentence(why_stopped(census)));
  if (census.counts.empty()) return;
  const std::string boards = support::counted(states_of(census), "board");
  const std::string radius = style.paint(support::counted(census.counts.size() - 1, "move"), "1");
  if (census.farthest.empty()) {
    out.print("{} within {} of the goal.\n", boards, radius);
  } else {
    const std::size_t drawn = std::min(census.farthest.size(), most_boards_drawn);
    out.print("{} in all. The farthest, at {}{}:\n\n", boards, radius,
              drawn < census.farthest.size()
                  ? fmt::format(" ({} of the {}; --json lists all)", drawn, census.farthest.size())
                  : "");
    draw_boards(out, std::span(census.farthest).first(drawn), style);
  }
  if (census.resumed_at > 0) out.print("Resumed at depth {}.\n", census.resumed_at);
  out.print("{}\n", effort(census.algorithm, census.stats));
}

Chart chart_of(const tiles::Census& census, tiles::Shape shape) {
  Chart chart{fmt::format("{}x{} boards at each depth", shape.rows, shape.cols), {}, census.farthest.empty()};
  for (const std::uint64_t count : census.counts)
    chart.bars.push_back({std::to_string(chart.bars.size()), static_cast<double>(count), support::grouped(count)});
  return chart;
}

}  // namespace fewest::show
