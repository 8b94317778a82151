#include "draw/comparison.hpp"

#include <algorithm>

#include "draw/outcome.hpp"
#include "draw/record.hpp"
#include "draw/units.hpp"

namespace fewest::show {
namespace {

// The first lesson varies the algorithm; the second varies the visited set of one of them.
bool in_first_lesson(const Trial& trial) {
  return trial.method.visited == VisitedSet::hashed || trial.method.visited == VisitedSet::automatic;
}

bool in_second_lesson(const Trial& trial) { return trial.method.algorithm == Algorithm::bfs; }

bool was_stopped(const Trial& trial) { return trial.status >= Status::node_limit; }

std::string length_of(const Trial& trial) {
  if (trial.status != Status::found) return was_stopped(trial) ? "stopped" : "none";
  return support::grouped(trial.length) +
         (trial.cost == static_cast<double>(trial.length) ? "" : fmt::format(" (cost {})", cost_text(trial.cost)));
}

std::string remark_on(const Trial& trial) {
  return trial.status == Status::found ? "" : fmt::format("  {}", why_not(trial.status));
}

std::string bytes_of(const Trial& trial) { return support::in_bytes(static_cast<double>(trial.stats.peak_bytes)); }

}  // namespace

std::string verdict_of(const Trial& trial) {
  const std::string effort = fmt::format("{} expanded", support::grouped(trial.stats.expanded));
  if (was_stopped(trial)) return sentence(fmt::format("{}, with {}", why_not(trial.status), effort));
  if (trial.status != Status::found) return sentence(fmt::format("{}: {}", why_not(trial.status), effort));
  return fmt::format("Length {}, {}; {}.", length_of(trial), trial.optimal ? "proven shortest" : "not proven shortest",
                     effort);
}

void print_records(Output& out, std::span<const Trial> trials) {
  for (const Trial& trial : trials) {
    Record record(out);
    record.add_outcome(trial.status, to_string(trial.method.algorithm), trial.stats);
    record.add("visited", visited_name(trial.method));
    record.add("probes", trial.stats.probes).add("peak_bytes", trial.stats.peak_bytes);
    if (trial.status == Status::found)
      record.add("length", trial.length).add("cost", trial.cost).add("optimal", trial.optimal);
    if (trial.status != Status::found) record.add("message", why_not(trial.status));
    record.end();
  }
}

void print_tables(Output& out, std::span<const Trial> trials, const Style& style) {
  std::size_t width = 8;
  for (const Trial& trial : trials) width = std::max(width, length_of(trial).size());
  out.print("\n{}\n{:<14} {:>{}} {:>8} {:>13} {:>10}\n",
            style.paint("The algorithm decides the answer and the work", "1"), "algorithm", "length", width, "optimal",
            "expanded", "time");
  for (const Trial& trial : trials) {
    if (!in_first_lesson(trial)) continue;
    out.print("{:<14} {:>{}} {:>8} {:>13} {:>10}{}\n", to_string(trial.method.algorithm), length_of(trial), width,
              trial.status != Status::found ? ""
              : trial.optimal               ? "yes"
                                            : "no",
              support::grouped(trial.stats.expanded), support::in_time(trial.stats.seconds), remark_on(trial));
  }
  out.print("\n{}\n{:<8} {:>15} {:>10} {:>10} {:>10}\n",
            style.paint("The visited set decides the speed of the same bfs", "1"), "visited", "probes", "a lookup",
            "time", "memory");
  for (const Trial& trial : trials) {
    if (!in_second_lesson(trial)) continue;
    out.print("{:<8} {:>15} {:>10.1f} {:>10} {:>10}{}\n", visited_name(trial.method),
              support::grouped(trial.stats.probes),
              static_cast<double>(trial.stats.probes) / static_cast<double>(trial.stats.generated + 1),
              support::in_time(trial.stats.seconds), bytes_of(trial), remark_on(trial));
  }
}

std::vector<Chart> charts_of(std::span<const Trial> trials) {
  std::vector<Chart> charts{{"length, by algorithm", {}, false},
                            {"states expanded, by algorithm", {}, true},
                            {"probes, by visited set", {}, true},
                            {"time, by visited set", {}, true},
                            {"memory, by visited set", {}, false}};
  for (const Trial& trial : trials) {
    const auto add = [&](std::size_t chart, auto value, const std::string& text) {
      const std::string_view label = chart < 2 ? to_string(trial.method.algorithm) : visited_name(trial.method);
      charts[chart].bars.push_back({std::string(label), static_cast<double>(value),
                                    text + (chart > 0 && was_stopped(trial) ? ", stopped" : ""), was_stopped(trial)});
    };
    if (in_first_lesson(trial)) {
      const bool unproven = trial.status == Status::found && !trial.optimal;
      add(0, trial.length, length_of(trial) + (unproven ? ", not proven" : ""));
      charts[0].bars.back().doubtful = !trial.optimal;
      add(1, trial.stats.expanded, support::grouped(trial.stats.expanded));
    }
    if (!in_second_lesson(trial)) continue;
    add(2, trial.stats.probes, support::grouped(trial.stats.probes));
    add(3, trial.stats.seconds, support::in_time(trial.stats.seconds));
    add(4, trial.stats.peak_bytes, bytes_of(trial));
  }
  return charts;
}

}  // namespace fewest::show
