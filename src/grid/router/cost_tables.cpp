#include "grid/router/cost_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <fewest/search/error.hpp>

#include "grid/router/batch.hpp"
#include "grid/router/fill_field.hpp"
#include "grid/router/team_work.hpp"
#include "support/random.hpp"
#include "support/words.hpp"

namespace fewest::grid {
namespace {

constexpr std::uint64_t most_pairs = std::uint64_t{1} << 30;  // 8 GiB of costs.
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t joins_per_job = 1024;

JobDone find_route(RouteFinder& finder, const RouteQuery& query, const Options& budgets, double& cost) {
  const Route route = finder.for_starts({&query.start, 1}).route({{&query.start, 1}, {&query.goal, 1}, query.nearest}, budgets);
  if (!was_stopped(route.status)) cost = route ? route.cost : infinity;
  return {route.status, route.stats, route.algorithm};
}

// Fills in each unknown value with the cost of its query, one pair at a time. `query_at(i)` may give nothing,
// which leaves that value alone.
template <class QueryAt>
class PairFinder {
 public:
  PairFinder(Crew& crew, TeamWork& team, std::span<double> values, QueryAt query_at)
      : crew_(crew), team_(team), values_(values), query_at_(query_at) {}

  // The forecast counts the queries that will not be skipped.
  void run(Forecast forecast, Meter& meter) {
    for (std::size_t first = 0; first < values_.size() && !meter.stopped(); first = end_of_stage(first)) {
      const double share_left = 1 - static_cast<double>(first) / static_cast<double>(values_.size());
      const auto left = static_cast<std::uint64_t>(static_cast<double>(forecast.queries) * share_left);
      crew_[0].prepare({crew_.rules().prepare, {left, forecast.is_complete}, std::min<std::uint64_t>(left, values_.size() - first)}, meter);
      if (const HubLabels* const labels = crew_[0].current_labels()) {
        join_from(first, *labels);
        return search(first, values_.size());
      }
      search(first, std::min(end_of_stage(first), values_.size()));
    }
  }

 private:
  [[nodiscard]] std::optional<RouteQuery> unanswered(std::size_t at) const {
    return std::isnan(values_[at]) ? query_at_(at) : std::nullopt;
  }

  void search(std::size_t first, std::size_t last) {
    std::vector<std::size_t> waiting;  // A part at a time, so that it stays small.
    for (std::size_t at = first; at < last; ++at) {
      if (unanswered(at)) waiting.push_back(at);
      if (at + 1 < last && waiting.size() < joins_per_job * joins_per_job) continue;
      team_.run(0, waiting.size(), [&](unsigned thread, std::size_t job, const Options& budgets) {
        return find_route(crew_[thread], query_at_(waiting[job]).value(), budgets, values_[waiting[job]]);
      });
      waiting.clear();
    }
  }

  // It leaves the queries that labels cannot settle: those on water, and those that must go to the nearest cell.
  void join_from(std::size_t first, const HubLabels& labels) {
    constexpr std::size_t label_ahead = 2, extent_ahead = 4;  // How early each is fetched, in queries.
    const std::size_t jobs = (values_.size() - first + joins_per_job - 1) / joins_per_job;
    team_.run(0, jobs, [&](unsigned thread, std::size_t job, const Options& budgets) {
      JobDone done{.algorithm = name_of(Search::labels), .costs = 0};
      const std::size_t last = std::min(first + (job + 1) * joins_per_job, values_.size());
      const auto fetch = [&](std::size_t at, auto prefetch) {
        if (const auto query = at < last ? query_at_(at) : std::nullopt) {
          prefetch(labels, query->start);
          prefetch(labels, query->goal);
        }
      };
      for (std::size_t at = first + job * joins_per_job; at < last; ++at) {
        fetch(at + extent_ahead, LabelSearch::prefetch_extent);
        fetch(at + label_ahead, LabelSearch::prefetch_label);
        const auto query = unanswered(at);
        if (!query || crew_.map().is_water(query->start)) continue;
        if (done.stats.expanded == budgets.max_nodes) return JobDone{Status::node_limit, done.stats};
        const double cost = crew_[thread].cost_by(labels, query->start, query->goal, done.stats);
        done.costs = ++done.stats.expanded;
        if (cost < infinity || !query->nearest) values_[at] = cost;
      }
      return done;
    });
  }

  Crew& crew_;
  TeamWork& team_;
  std::span<double> values_;
  QueryAt query_at_;
};

class MatrixFinder {
 public:
  MatrixFinder(Crew& crew, TeamWork& team, std::span<const Cell> starts, std::span<const Cell> goals,
               std::span<double> values, const GridView& view)
      : crew_(crew),
        team_(team),
        starts_(starts),
        goals_(goals),
        values_(values),
        view_(view),
        is_symmetric_(view.is_symmetric() && std::ranges::equal(starts, goals)),
        floods_from_goals_(goals.size() < starts.size()),
        lines_(std::min(starts.size(), goals.size())),
        routes_(is_symmetric_ ? lines_ * (lines_ + 1) / 2 : values.size()) {}

  void run(Meter& meter) {
    crew_[0].prepare({crew_.rules().prepare, {}, routes_}, meter);
    if (meter.stopped()) return;
    if (crew_[0].current_labels() == nullptr && fields_are_quicker(meter)) return flood_the_other_lines();
    team_.expect_costs(routes_);
    const auto query_at = [this](std::size_t at) { return this->query_at(at); };
    PairFinder(crew_, team_, values_, query_at).run({routes_, true}, meter);
    for (std::size_t row = 0; is_symmetric_ && row < lines_; ++row)
      for (std::size_t col = 0; col < row; ++col) values_[row * lines_ + col] = values_[col * lines_ + row];
  }

 private:
  [[nodiscard]] std::optional<RouteQuery> query_at(std::size_t at) const {
    const std::size_t row = at / goals_.size();
    const std::size_t col = at % goals_.size();
    return is_symmetric_ && col < row ? std::nullopt : std::optional(RouteQuery{starts_[row], goals_[col]});
  }

  bool fields_are_quicker(Meter& meter) {
    // A field's work is guessed from the map's size, which walls make too high. Where there are many lines,
    // one field is little beside them, so it is measured unless routes are far quicker than the guess.
    constexpr std::size_t many_lines = 8;
    constexpr double usual_share_of_the_guess = 0.7, least_share_of_the_guess = 0.15;
    const double guess = likely_work_of_a_field(view_.open.cells(), view_.weights != nullptr, view_.diagonals != Diagonals::none);
    const double routes_per_line = static_cast<double>(routes_) / static_cast<double>(lines_);
    const double line_by_routes = routes_per_line * mean_work_of_a_route(guess / routes_per_line, meter);
    if (line_by_routes < guess * (lines_ < many_lines ? usual_share_of_the_guess : least_share_of_the_guess)) return false;

    Work work = 0;
    fields_.resize(team_.threads());
    const JobDone done = flood(0, 0, team_.budgets_left(), work);
    team_.count(done);
    if (was_stopped(done.status)) return false;  // Routes need less memory, and will meet any other budget again.
    const bool is_telling = done.status == Status::complete && work > static_cast<Work>(guess * least_share_of_the_guess / 4);
    return line_by_routes > (is_telling ? static_cast<double>(work) : guess * usual_share_of_the_guess);
  }

  // The sample ends early once it shows that routes take far more than `break_even` each.
  double mean_work_of_a_route(double break_even, Meter& meter) {
    constexpr std::size_t most_samples = 12;
    constexpr double leeway = 3;  // Routes vary, so the first may take this many times their mean.
    const bool sweeps = view_.weights != nullptr && crew_[0].cache().patches(view_, meter) == nullptr;
    const std::size_t samples = std::min(most_samples, routes_);
    support::Random random(0);
    double spent = 0;
    std::size_t taken = 0;
    for (std::size_t part = 0; part < samples; ++part) {
      const std::size_t first = part * values_.size() / samples;
      const std::size_t at = first + random.below((part + 1) * values_.size() / samples - first);
      const RouteQuery query{starts_[at / goals_.size()], goals_[at % goals_.size()]};
      const double allowed = break_even * std::min(static_cast<double>(taken) + leeway, static_cast<double>(routes_) / 2 + 1) - spent;
      if (allowed <= 0 && taken > 0) break;
      Options budgets = team_.budgets_left();
      if (sweeps) budgets.max_nodes = std::min(budgets.max_nodes, static_cast<std::uint64_t>(allowed) / work_of_a_tile + 1);
      team_.count(find_route(crew_[0], query, budgets, values_[at]));
      if (std::isnan(values_[at])) return infinity;
      spent += static_cast<double>(crew_[0].last_work());
      ++taken;
    }
    return spent / static_cast<double>(taken);
  }

  void flood_the_other_lines() {
    team_.expect_costs(values_.size());
    team_.run(1, lines_, [&](unsigned thread, std::size_t line, const Options& budgets) {
      Work work = 0;
      return flood(thread, line, budgets, work);
    });
  }

  // Fills a row, or a column.
  JobDone flood(unsigned thread, std::size_t line, const Options& budgets, Work& work) {
    const std::span<const Cell> end = (floods_from_goals_ ? goals_ : starts_).subspan(line, 1);
    const std::span<const Cell> others = floods_from_goals_ ? starts_ : goals_;
    Field& field = fields_[thread];
    work = fill_field(view_.open, crew_[thread].for_starts(end).cache(),
                      {.ends = end, .are_goals = floods_from_goals_, .max_distance = infinity, .wants_directions = false},
                      field, budgets);
    for (std::size_t other = 0; other < others.size() && !was_stopped(field.status); ++other) {
      values_[floods_from_goals_ ? other * goals_.size() + line : line * goals_.size() + other] =
          field.at(others[other]).value_or(infinity);
    }
    return {field.status, field.stats, field.algorithm, others.size()};
  }

  Crew& crew_;
  TeamWork& team_;
  std::span<const Cell> starts_, goals_;
  std::span<double> values_;
  const GridView& view_;
  bool is_symmetric_;  // Then routes are needed only on and above the diagonal.
  bool floods_from_goals_;
  std::size_t lines_;   // The fields that would fill it.
  std::size_t routes_;  // The routes that would.
  std::vector<Field> fields_;  // By thread.
};

// `fill(team, values, meter)` replaces each value, which is unknown at first, unless the meter stops.
Costs tabulate(Crew& crew, std::size_t rows, std::size_t cols, const Options& options, auto fill) {
  Costs costs{.rows = rows, .cols = cols};
  Meter meter(options);
  TeamWork team(crew, meter);
  meter.run(costs, [&] {
    if (!meter.charge(std::uint64_t{rows} * cols * sizeof(double))) return;
    std::vector<double> values(rows * cols, unknown);
    team.expect_costs(values.size());
    fill(team, std::span(values), meter);
    if (meter.stopped()) return;
    assert(std::ranges::none_of(values, [](double value) { return std::isnan(value); }));
    costs.values = std::move(values);
    costs.status = Status::complete;
  });
  costs.algorithm = team.commonest_algorithm();
  return costs;
}

}  // namespace

Costs find_costs(Crew& crew, std::span<const RouteQuery> queries, Forecast forecast, const Options& options) {
  return tabulate(crew, queries.size(), 1, options, [&](TeamWork& team, std::span<double> values, Meter& meter) {
    PairFinder(crew, team, values, [&](std::size_t at) { return std::optional(queries[at]); }).run(forecast, meter);
  });
}

Costs find_matrix(Crew& crew, std::span<const Cell> starts, std::span<const Cell> goals, const Options& options) {
  if (starts.size() > most_pairs / goals.size()) {
    throw Error(ErrorCode::too_large, fmt::format("a {}x{} matrix is too large: the limit is {} pairs", starts.size(),
                                                  goals.size(), support::grouped(most_pairs)));
  }
  return tabulate(crew, starts.size(), goals.size(), options, [&](TeamWork& team, std::span<double> values, Meter& meter) {
    if (const auto view = crew[0].cache().view(meter)) MatrixFinder(crew, team, starts, goals, values, *view).run(meter);
  });
}

}  // namespace fewest::grid
