// Finds the costs of a list of queries one pair at a time: from labels if there are any, and otherwise by routes.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "grid/router/batch.hpp"
#include "grid/router/finder_pool.hpp"
#include "grid/tables/task_runner.hpp"

namespace fewest::grid {

inline constexpr std::size_t values_between_checks = std::size_t{1} << 20;  // Of the meter: a few milliseconds.

// It sets `cost` unless a budget stops it.
inline TaskResult find_route(RouteFinder& finder, const RouteQuery& query, const Options& budgets, double& cost) {
  const Route route =
      finder.for_starts({&query.start, 1}).route({{&query.start, 1}, {&query.goal, 1}, query.nearest}, budgets);
  if (!was_stopped(route.status)) cost = route ? route.cost : infinity;
  return {route.status, route.stats, route.algorithm};
}

// Fills in each value that is NaN with the cost of its query, one pair at a time. `query_at(i)` may give nothing,
// which leaves that value alone.
template <class QueryAt>
class PairFinder {
 public:
  PairFinder(RouteFinders& finders, TaskRunner& tasks, std::span<double> values, QueryAt query_at)
      : finders_(finders), tasks_(tasks), values_(values), query_at_(query_at) {}

  // The forecast counts the queries that will not be skipped.
  void run(Forecast forecast, Meter& meter) {
    for (std::size_t first = 0; first < values_.size() && !meter.stopped(); first = end_of_stage(first)) {
      const double share_left = 1 - static_cast<double>(first) / static_cast<double>(values_.size());
      const auto left =
          static_cast<std::uint64_t>(static_cast<double>(std::min(forecast.queries, most_foreseen)) * share_left);
      finders_[0].prepare({finders_.rules().prepare,
                           {left, forecast.is_complete},
                           std::min<std::uint64_t>(left, values_.size() - first)},
                          meter);
      if (const HubLabels* const labels = finders_[0].current_labels()) {
        join_from(first, *labels);
        return search(first, values_.size(), meter);
      }
      search(first, std::min(end_of_stage(first), values_.size()), meter);
    }
  }

 private:
  static constexpr std::size_t joins_per_task = 1024;
  static constexpr std::uint64_t most_foreseen = std::uint64_t{1} << 53;  // A double counts no further.

  [[nodiscard]] std::optional<RouteQuery> unanswered(std::size_t at) const {
    return std::isnan(values_[at]) ? query_at_(at) : std::nullopt;
  }

  void search(std::size_t first, std::size_t last, Meter& meter) {
    std::vector<std::size_t> waiting;  // A part at a time, so that it stays small.
    for (; first < last && meter.alive(); first += values_between_checks) {
      for (std::size_t at = first; at < std::min(first + values_between_checks, last); ++at)
        if (unanswered(at)) waiting.push_back(at);
      tasks_.run(0, waiting.size(), [&](unsigned thread, std::size_t task, const Options& budgets) {
        return find_route(finders_[thread], query_at_(waiting[task]).value(), budgets, values_[waiting[task]]);
      });
      waiting.clear();
    }
  }

  // It leaves the queries that labels cannot settle: those on water, and those that must go to the nearest cell.
  void join_from(std::size_t first, const HubLabels& labels) {
    constexpr std::size_t label_ahead = 2, extent_ahead = 4;  // How early each is fetched, in queries.
    const std::size_t task_count = (values_.size() - first + joins_per_task - 1) / joins_per_task;
    tasks_.run(0, task_count, [&](unsigned thread, std::size_t task, const Options& budgets) {
      TaskResult done{.algorithm = name_of(Search::labels), .costs = 0};
      const std::size_t last = std::min(first + (task + 1) * joins_per_task, values_.size());
      const auto fetch = [&](std::size_t at, auto prefetch) {
        if (const auto query = at < last ? query_at_(at) : std::nullopt) {
          prefetch(labels, query->start);
          prefetch(labels, query->goal);
        }
      };
      for (std::size_t at = first + task * joins_per_task; at < last; ++at) {
        fetch(at + extent_ahead, LabelSearch::prefetch_extent);
        fetch(at + label_ahead, LabelSearch::prefetch_label);
        const auto query = unanswered(at);
        if (!query || finders_.map().is_water(query->start)) continue;
        if (done.stats.expanded == budgets.max_nodes) return TaskResult{Status::node_limit, done.stats};
        const double cost = finders_[thread].cost_by(labels, query->start, query->goal, done.stats);
        done.costs = ++done.stats.expanded;
        if (cost < infinity || !query->nearest) values_[at] = cost;
      }
      return done;
    });
  }

  RouteFinders& finders_;
  TaskRunner& tasks_;
  std::span<double> values_;
  QueryAt query_at_;
};

}  // namespace fewest::grid
