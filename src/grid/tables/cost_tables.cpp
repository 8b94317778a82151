#include "grid/tables/cost_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include <fewest/search/error.hpp>

#include "grid/tables/matrix_finder.hpp"
#include "grid/tables/pair_finder.hpp"
#include "support/words.hpp"

namespace fewest::grid {
namespace {

constexpr std::uint64_t most_pairs = std::uint64_t{1} << 30;  // 8 GiB of costs.
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

}  // namespace

Costs tabulate(std::function<void(unsigned)> gather, BlankTable blank, const Options& options,
               const std::function<void(TaskRunner&, std::span<double>, Meter&)>& fill) {
  const std::size_t rows = blank.rows, cols = blank.cols;
  Costs costs{.rows = rows, .cols = cols};
  Meter meter(options);
  TaskRunner tasks(std::move(gather), meter);
  meter.run(costs, [&] {
    if (!meter.charge(std::uint64_t{rows} * cols * sizeof(double))) return;
    std::vector<double> values;
    values.reserve(rows * cols);
    while (values.size() < rows * cols) {
      if (!meter.alive()) return;
      values.resize(std::min(values.size() + values_between_checks, rows * cols), blank.value);
    }
    tasks.expect_costs(values.size());
    fill(tasks, std::span(values), meter);
    if (meter.stopped()) return;
    assert(std::ranges::none_of(values, [](double value) { return std::isnan(value); }));
    costs.values = std::move(values);
    costs.status = Status::complete;
  });
  costs.algorithm = tasks.commonest_algorithm();
  return costs;
}

void require_few_enough_pairs(std::size_t starts, std::size_t goals) {
  if (starts > most_pairs / goals) {
    throw Error(ErrorCode::too_large, fmt::format("a {}x{} matrix is too large: the limit is {} pairs", starts, goals,
                                                  support::grouped(most_pairs)));
  }
}

Costs find_costs(RouteFinders& finders, std::span<const RouteQuery> queries, Forecast forecast,
                 const Options& options) {
  return tabulate(finders.gatherer(), {queries.size(), 1, unknown}, options,
                  [&](TaskRunner& tasks, std::span<double> values, Meter& meter) {
                    PairFinder(finders, tasks, values, [&](std::size_t at) {
                      return std::optional(queries[at]);
                    }).run(forecast, meter);
                  });
}

Costs find_matrix(RouteFinders& finders, std::span<const Cell> starts, std::span<const Cell> goals,
                  const Options& options) {
  require_few_enough_pairs(starts.size(), goals.size());
  return tabulate(finders.gatherer(), {starts.size(), goals.size(), unknown}, options,
                  [&](TaskRunner& tasks, std::span<double> values, Meter& meter) {
                    fill_matrix(finders, tasks, starts, goals, values, meter);
                  });
}

}  // namespace fewest::grid
