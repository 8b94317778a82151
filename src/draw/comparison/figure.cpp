// A comparison as charts, and as a page.
#include <fewest/draw/comparison.hpp>

#include "draw/charts/chart.hpp"
#include "draw/comparison/trial.hpp"
#include "draw/figure_data.hpp"
#include "draw/page/page.hpp"
#include "support/words.hpp"

namespace fewest::draw {
namespace {

// The work of a trial that was stopped is only part of what it needed.
Bar bar_of_work(const Trial& trial, std::string_view label, auto amount, const std::string& words) {
  const bool is_partial = was_stopped(trial);
  return {std::string(label), static_cast<double>(amount), is_partial ? words + ", stopped" : words, is_partial};
}

std::vector<Chart> charts_of(const std::vector<Trial>& trials) {
  Chart length{"length, by algorithm", {}, false};
  Chart expanded{"states expanded, by algorithm", {}, true};
  Chart probes{"probes, by visited set", {}, true};
  Chart time{"time, by visited set", {}, true, support::in_time};
  Chart memory{"memory, by visited set", {}, false};
  for (const Trial& trial : trials) {
    const Stats& stats = trial.stats;
    if (trial.compares_algorithms) {
      const std::string_view name = to_string(trial.method.algorithm);
      const bool is_unproven = trial.status == Status::found && !trial.optimal;
      const std::string words = length_in_words(trial) + (is_unproven ? ", not proven" : "");
      length.bars.push_back({std::string(name), static_cast<double>(trial.length), words, !trial.optimal});
      expanded.bars.push_back(bar_of_work(trial, name, stats.expanded, support::grouped(stats.expanded)));
    }
    if (trial.compares_visited_sets) {
      const std::string_view name = to_string(trial.method.visited);
      const auto bytes = static_cast<double>(stats.peak_bytes);
      probes.bars.push_back(bar_of_work(trial, name, stats.probes, support::grouped(stats.probes)));
      time.bars.push_back(bar_of_work(trial, name, stats.seconds, support::in_time(stats.seconds)));
      memory.bars.push_back(bar_of_work(trial, name, bytes, support::in_bytes(bytes)));
    }
  }
  return {length, expanded, probes, time, memory};
}

}  // namespace

Figure of_comparison(const Comparison& comparison, const Labels& labels) {
  detail::FigureData figure{comparison.race ? "a comparison" : "a comparison that was not recorded"};
  figure.add_still(
      [labels, charts = charts_of(comparison.trials)](Meter&) { return lay_out_charts(labels.title, charts); });
  if (comparison.race)
    figure.writers[Format::html] = [labels, race = comparison.race](Sink& sink) {
      write_html(sink, race->page, labels.title);
    };
  return detail::FigureData::make(std::move(figure));
}

}  // namespace fewest::draw
