// Which methods a comparison tries, and how it measures them.
#include <algorithm>
#include <functional>
#include <limits>

#include <fewest/draw/comparison.hpp>

#include "draw/comparison/trial.hpp"
#include "draw/page/page.hpp"
#include "draw/traces/trace.hpp"
#include "grid/router/step_costs.hpp"
#include "tiles/generic/space.hpp"

namespace fewest::draw {
namespace {

// A map or a puzzle, as far as a comparison needs it.
struct Contest {
  bool costs_differ;  // Otherwise Dijkstra's algorithm would only repeat breadth-first search.
  bool can_rank;
  bool has_listed_goals;  // A bidirectional search starts from them.
  std::function<Trial(Method, const Options&)> run;
  std::function<ShownSearch(const Trial&, const Options&)> record;
  std::function<Page()> page;  // The problem with its best answer, once the trials have been run.
};

std::vector<Method> methods_for(const Contest& contest) {
  std::vector<Method> methods{{Algorithm::dfs, VisitedSet::hashed},
                              {Algorithm::bfs, VisitedSet::linear},
                              {Algorithm::bfs, VisitedSet::ordered},
                              {Algorithm::bfs, VisitedSet::hashed}};
  if (contest.can_rank) methods.push_back({Algorithm::bfs, VisitedSet::ranked});
  if (contest.has_listed_goals) methods.push_back({Algorithm::bidirectional, VisitedSet::hashed});
  if (contest.costs_differ) methods.push_back({Algorithm::dijkstra, VisitedSet::hashed});
  methods.insert(methods.end(), {{Algorithm::astar, VisitedSet::hashed}, {Algorithm::ida}, {Algorithm::automatic}});
  return methods;
}

// A browser's clock ticks in tenths of a millisecond or more. A shorter run crosses a tick in proportion to its length.
double mean_seconds(const Contest& contest, Method method, const Options& budgets) {
  constexpr double enough_seconds = 0.01;
  constexpr int most_runs = 2000;
  double total = 0;
  int runs = 0;
  for (; runs < most_runs && total < enough_seconds; ++runs) total += contest.run(method, budgets).stats.seconds;
  return total / runs;
}

// A very short run is timed a few times, because its first is mostly cold caches.
Trial measure(const Contest& contest, Method method, const Options& budgets) {
  constexpr double short_seconds = 0.005;
  constexpr int most_repeats = 4;
  Trial trial = contest.run(method, budgets);
  for (int repeat = 0; repeat < most_repeats && trial.stats.seconds < short_seconds && !was_stopped(trial); ++repeat) {
    const Trial again = contest.run(method, budgets);
    if (!was_stopped(again)) trial.stats.seconds = std::min(trial.stats.seconds, again.stats.seconds);
  }
  if (trial.stats.seconds == 0 && !was_stopped(trial)) trial.stats.seconds = mean_seconds(contest, method, budgets);
  trial.method = method;
  trial.compares_algorithms = method.visited == VisitedSet::hashed || method.visited == VisitedSet::automatic;
  trial.compares_visited_sets = method.algorithm == Algorithm::bfs;
  return trial;
}

// Recording slows a search, so it is done apart from the timing. It goes as far as the trial went, counted in nodes.
Options budgets_for_recording(const Trial& trial, Options budgets, std::size_t most_events) {
  budgets.max_time = std::numeric_limits<double>::infinity();
  if (trial.status != Status::found) budgets.max_nodes = std::min<std::uint64_t>(trial.stats.expanded + 1, most_events);
  return budgets;
}

Comparison run_contest(const Contest& contest, const CompareSettings& settings) {
  const auto is_cancelled = [&] { return settings.budgets.cancel != nullptr && *settings.budgets.cancel; };
  Comparison comparison;
  std::vector<ShownSearch> searches;
  for (const Method method : methods_for(contest)) {
    const Trial& trial = comparison.trials.emplace_back(measure(contest, method, settings.budgets));
    const bool has_events = method.algorithm != Algorithm::automatic;
    if (settings.record && trial.compares_algorithms && has_events && !is_cancelled())
      searches.push_back(contest.record(trial, settings.budgets));
    if (is_cancelled()) {
      comparison.status = Status::cancelled;
      return comparison;
    }
  }
  if (!settings.record) return comparison;
  Page page = contest.page();
  page.searches = std::move(searches);
  page.trials = comparison.trials;
  comparison.race = std::make_shared<const detail::Race>(detail::Race{std::move(page)});
  return comparison;
}

tiles::Solution without_moves(tiles::Solution solution) {
  solution.start.reset();
  return solution;
}

}  // namespace

Comparison compare(const MapView& map, const grid::Rules& rules, const grid::Ends& from, const grid::Ends& to,
                   const CompareSettings& settings) {
  grid::Route best;  // The last that was found, which is an optimal one.
  const auto run = [&](Method method, const Options& budgets) {
    const grid::Route route = grid::Router(map.map(), rules, method).route(from, to, budgets);
    if (route || !best) best = route;
    return trial_of(map, route);
  };
  const auto record = [&](const Trial& trial, const Options& budgets) {
    grid::Router router(map.map(), rules, trial.method);
    const auto trace = attach_trace(Trace::Detail::brief, router, map.map().rows(), map.map().cols());
    const grid::Route route = router.route(from, to, budgets_for_recording(trial, budgets, Trace::most_brief_events));
    const Options until_cancelled{.cancel = budgets.cancel};
    Meter meter(until_cancelled);
    ShownSearch search = show_search(trace, trial.method, route, meter);
    if (route.optimal && is_centred(map)) search.line = line_of(map, route, meter);
    return search;
  };
  const auto page = [&] {
    return Page{MapProblem{map, rules, {best, from.cells(), to.cells()}}, best.status, outcome_of(map, best) + "."};
  };
  const bool costs_differ = !grid::steps_cost_the_same(grid::MapData::of(map.map()), rules);
  return run_contest({costs_differ, true, true, run, record, page}, settings);
}

Comparison compare(const Puzzle& puzzle, const CompareSettings& settings) {
  const tiles::Shape shape = puzzle.board.shape();
  const auto solver_for = [&](Method method) {
    return tiles::Solver(puzzle.goal, {.metric = puzzle.metric, .cache = settings.cache, .method = method});
  };
  tiles::Solution best;  // The tuned solver runs last, and has a solution even if it is stopped.
  const auto run = [&](Method method, const Options& budgets) {
    const tiles::Solution solution = solver_for(method).solve(puzzle.board, budgets);
    if (solution.optimal || !best.optimal) best = solution;
    return trial_of(solution);
  };
  const auto record = [&](const Trial& trial, const Options& budgets) {
    tiles::Solver solver = solver_for(trial.method);
    const auto trace = attach_trace(Trace::Detail::brief, solver, shape.rows, shape.cols);
    const tiles::Solution solution =
        solver.solve(puzzle.board, budgets_for_recording(trial, budgets, Trace::most_brief_events_of_boards));
    const Options until_cancelled{.cancel = budgets.cancel};
    Meter meter(until_cancelled);
    // A lane draws an answer only within its tree.
    return show_search(trace, trial.method, puzzle, trace->is_cut() ? without_moves(solution) : solution, meter);
  };
  const auto page = [&] {
    return Page{PuzzleProblem{puzzle, best.moves}, best.status,
                best ? outcome_of(trial_of(best)) + "." : verdict_of(best)};
  };
  return run_contest({false, shape.cells() <= tiles::max_ranked_cells, puzzle.goal.is_whole(), run, record, page},
                     settings);
}

}  // namespace fewest::draw
