#include "cli/print/census.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "cli/print/boards.hpp"
#include "cli/print/outcome.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

constexpr std::size_t most_boards_shown = 24;

std::uint64_t states_of(const tiles::Census& census) {
  return std::accumulate(census.counts.begin(), census.counts.end(), std::uint64_t{0});
}

std::string why_stopped(const tiles::Census& census) {
  if (census.diagnostics.empty()) return std::string(why_not(census.status));
  return "the census does not fit: " + message_of(census.diagnostics[0]);
}

// A character that is filled from below by this many eighths.
std::string_view block_of(int eighths, bool unicode) {
  constexpr std::array<std::string_view, 9> blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr std::array<std::string_view, 9> ascii{" ", "_", "_", "_", "_", "#", "#", "#", "#"};
  return (unicode ? blocks : ascii)[std::clamp(eighths, 0, 8)];
}

// A column for each depth, or for every few if the screen is narrow.
void print_columns(Output& out, std::span<const std::uint64_t> counts) {
  constexpr int lines = 8;
  const std::size_t stride = 1 + counts.size() / std::max(out.style().width, 1);
  const auto most = static_cast<double>(std::ranges::max(counts));
  for (int line = lines - 1; line >= 0; --line) {
    std::string text;
    for (std::size_t depth = 0; depth < counts.size(); depth += stride) {
      const auto eighths = static_cast<int>(std::ceil(static_cast<double>(counts[depth]) / most * 8 * lines));
      text += block_of(eighths - 8 * line, out.style().unicode);
    }
    out.paint(text.erase(text.find_last_not_of(' ') + 1), ink::blue);
    out.write("\n");
  }
  out.print("0{:>{}}\n", counts.size() - 1, (counts.size() - 1) / stride);
}

}  // namespace

void add_census(Record& record, const tiles::Census& census) {
  record.add_outcome(census.status, census.algorithm, census.stats);
  if (!census) record.add("message", why_stopped(census));
  if (!census && !census.diagnostics.empty()) record.add_diagnostic(census.diagnostics[0]);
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

void print_summary(Output& out, const tiles::Census& census) {
  if (census.counts.size() > 2) {
    out.write("\n");
    print_columns(out, census.counts);
    out.write("\n");
  }
  if (!census) out.print("{}\n", sentence(why_stopped(census)));
  if (census.counts.empty()) return;

  const bool is_whole = !census.farthest.empty();
  out.print("{} {}", support::counted(states_of(census), "board"), is_whole ? "in all. The farthest, at " : "within ");
  out.paint(support::counted(census.counts.size() - 1, "move"), ink::bold);
  const std::size_t shown = std::min(census.farthest.size(), most_boards_shown);
  if (shown < census.farthest.size()) out.print(" ({} of the {}; --json lists all)", shown, census.farthest.size());
  out.write(is_whole ? ":\n\n" : " of the goal.\n");
  print_side_by_side(out, std::span(census.farthest).first(shown));
  if (census.resumed_at > 0) out.print("Resumed at depth {}.\n", census.resumed_at);
  out.print("{}\n", effort(census.algorithm, census.stats));
}

}  // namespace fewest::cli
