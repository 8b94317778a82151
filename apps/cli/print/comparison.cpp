#include "cli/print/comparison.hpp"

#include <algorithm>

#include "cli/print/outcome.hpp"
#include "cli/print/record.hpp"
#include "cli/terminal/console.hpp"
#include "support/choices.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

using draw::Trial;

std::string length_column(const Trial& trial) {
  if (trial.status != Status::found) return exit_code(trial.status) == no_answer ? "none" : "stopped";
  const bool cost_differs = trial.cost != static_cast<double>(trial.length);
  return support::grouped(trial.length) + (cost_differs ? " (cost " + cost_text(trial.cost) + ")" : "");
}

std::string_view optimal_column(const Trial& trial) {
  if (trial.status != Status::found) return "";
  return trial.optimal ? "yes" : "no";
}

std::string remark_on(const Trial& trial) {
  return trial.status == Status::found ? "" : fmt::format("  {}", why_not(trial.status));
}

void print_heading(Output& out, std::string_view heading) {
  out.write("\n");
  out.paint(heading, ink::bold);
  out.write("\n");
}

}  // namespace

void print_records(Output& out, std::span<const Trial> trials) {
  for (const Trial& trial : trials) {
    Record record(out);
    record.add_outcome(trial.status, to_string(trial.method.algorithm), trial.stats);
    record.add("visited", support::visited_set_of(trial.method));
    record.add("probes", trial.stats.probes).add("peak_bytes", trial.stats.peak_bytes);
    if (trial.status == Status::found) {
      record.add("length", trial.length).add("cost", trial.cost).add("optimal", trial.optimal);
    } else {
      record.add("message", why_not(trial.status));
    }
    record.end();
  }
}

void print_tables(Output& out, std::span<const Trial> trials) {
  std::size_t width = 8;
  for (const Trial& trial : trials) width = std::max(width, length_column(trial).size());
  print_heading(out, "The algorithm decides the answer and the work");
  out.print("{:<14} {:>{}} {:>8} {:>13} {:>10}\n", "algorithm", "length", width, "optimal", "expanded", "time");
  for (const Trial& trial : trials) {
    if (!trial.compares_algorithms) continue;
    out.print("{:<14} {:>{}} {:>8} {:>13} {:>10}{}\n", to_string(trial.method.algorithm), length_column(trial), width,
              optimal_column(trial), support::grouped(trial.stats.expanded), support::in_time(trial.stats.seconds),
              remark_on(trial));
  }

  print_heading(out, "The visited set decides the speed of the same bfs");
  out.print("{:<8} {:>15} {:>10} {:>10} {:>10}\n", "visited", "probes", "a lookup", "time", "memory");
  for (const Trial& trial : trials) {
    if (!trial.compares_visited_sets) continue;
    const Stats& stats = trial.stats;
    const std::uint64_t lookups = stats.generated + 1;  // Each successor, and the start.
    out.print("{:<8} {:>15} {:>10.1f} {:>10} {:>10}{}\n", to_string(trial.method.visited),
              support::grouped(stats.probes), static_cast<double>(stats.probes) / static_cast<double>(lookups),
              support::in_time(stats.seconds), support::in_bytes(static_cast<double>(stats.peak_bytes)),
              remark_on(trial));
  }
}

}  // namespace fewest::cli
