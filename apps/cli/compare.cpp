#include "draw/comparison.hpp"

#include <fewest/search/error.hpp>

#include "cli/commands.hpp"
#include "cli/maze_input.hpp"
#include "cli/outputs.hpp"
#include "cli/puzzle_outputs.hpp"
#include "draw/page.hpp"
#include "draw/solution_text.hpp"
#include "tiles/plain.hpp"
#include "tiles/space.hpp"

namespace fewest::cli {
namespace {

constexpr double seconds_for_each = 2;
constexpr double seconds_worth_repeating = 0.005;

std::vector<Method> methods(bool costs_differ, bool rankable) {
  std::vector<Method> all{{Algorithm::dfs, VisitedSet::hashed},
                          {Algorithm::bfs, VisitedSet::linear},
                          {Algorithm::bfs, VisitedSet::ordered},
                          {Algorithm::bfs, VisitedSet::hashed}};
  if (rankable) all.push_back({Algorithm::bfs, VisitedSet::ranked});
  all.push_back({Algorithm::bidirectional, VisitedSet::hashed});
  if (costs_differ) all.push_back({Algorithm::dijkstra, VisitedSet::hashed});
  all.insert(all.end(), {{Algorithm::astar, VisitedSet::hashed}, {Algorithm::ida}, {Algorithm::automatic}});
  return all;
}

struct Problem {
  std::string name;
  std::vector<Method> methods;
  std::function<show::Trial(Method, const Options&)> run;
  std::function<show::Trace(Method, const Options&)> trace;
  std::function<void(show::Output&, std::span<const show::Shown>)> write_page;
};

// A very short run is timed a few times, because its first is mostly cold caches.
show::Trial measure(const Problem& problem, Method method, const Options& options) {
  show::Trial trial = problem.run(method, options);
  for (int again = 0;
       again < 4 && trial.stats.seconds < seconds_worth_repeating && exit_code(trial.status) <= no_answer; ++again)
    trial.stats.seconds = std::min(trial.stats.seconds, problem.run(method, options).stats.seconds);
  return trial;
}

ExitCode compare_on(const Problem& problem, const Arguments& arguments, Console& console) {
  std::vector<show::Trial> trials;
  std::vector<show::Shown> searches;
  for (const Method method : problem.methods) {
    Task task(arguments, console);
    task.options.max_time = arguments.max_time.value_or(seconds_for_each);
    const show::Trial& trial = trials.emplace_back(measure(problem, method, task.options));
    if (Task::was_cancelled()) break;
    // Tracing slows a search, so it is done apart from the timing, and stops where that did.
    if (!wants(arguments, "html") || (method.visited != VisitedSet::hashed && method.algorithm != Algorithm::ida))
      continue;
    task.options.max_time = Options{}.max_time;
    if (trial.status != Status::found)
      task.options.max_nodes = std::min<std::uint64_t>(trial.stats.expanded + 1, show::Tracer::most_events / 4);
    searches.push_back({problem.trace(method, task.options), show::verdict_of(trial)});
  }
  write_outputs(arguments, console, [&](show::Output& out, std::string_view kind) {
    if (kind == "html") return problem.write_page(out, searches);
    write_drawing(out, kind, show::draw_charts(problem.name, show::charts_of(trials)));
  });
  arguments.json ? show::print_records(console.out, trials) : show::print_tables(console.out, trials, console.style);
  const bool hopeless =
      std::ranges::any_of(trials, [](const auto& trial) { return exit_code(trial.status) == no_answer; });
  return hopeless ? no_answer : success;
}

ExitCode compare_maze(const std::string& file, const Arguments& arguments, Console& console) {
  const MazeInput input(file, arguments, console);
  const grid::Map& map = input.reading.map;
  const auto starts = input.starts();
  const auto goals = input.goals();
  input.describe(console);
  const auto run = [&](Method method, const Options& options) {
    const grid::Route route = method.algorithm == Algorithm::automatic
                                  ? grid::Router(map, input.rules).route(starts, goals, options)
                                  : grid::Router(map, input.rules, method).route(starts, goals, options);
    return show::Trial{
        method,       route.status, route.stats, input.units.scaled(route.length()), input.units.scaled(route.cost),
        route.optimal};
  };
  const auto trace = [&](Method method, const Options& options) {
    show::Tracer tracer(method, map.cols(), true);
    grid::Router router(map, input.rules, method);
    router.observe(std::ref(tracer));
    return tracer.finish(router.route(starts, goals, options));
  };
  const auto write_page = [&](show::Output& out, std::span<const show::Shown> searches) {
    const grid::Route route = grid::Router(map, input.rules).route(starts, goals);
    show::write_page(out, input.maze(), {route, starts[0], goals[0]}, input.units, searches);
  };
  return compare_on(
      {input.maze().name, methods(!grid::steps_cost_the_same(map, input.rules), true), run, trace, write_page},
      arguments, console);
}

ExitCode compare_puzzle(std::span<const std::string> words, const Arguments& arguments, Console& console) {
  const BoardInput input = read_board(words, arguments, console);
  if (!input.board.can_reach(input.goal))
    return console.fail(no_answer, show::why_not(tiles::Solver(input.goal).solve(input.board)));
  if (!arguments.json) console.out.print("Read {}.\n", input.description);
  const auto run = [&](Method method, const Options& options) {
    const tiles::Solution solution =
        method.algorithm == Algorithm::automatic
            ? tiles::Solver(input.goal, solver_settings(arguments)).solve(input.board, options)
            : tiles::solve_plainly(input.board, input.goal, method, options, {}, arguments.metric);
    const int length = solution ? solution.cost : 0;
    return show::Trial{method, solution.status, solution.stats, length, static_cast<double>(length), solution.optimal};
  };
  const auto trace = [&](Method method, const Options& options) {
    show::Tracer tracer(method, 0, true);
    return tracer.finish(
        tiles::solve_plainly(input.board, input.goal, method, options, std::ref(tracer), arguments.metric),
        arguments.metric);
  };
  const auto write_page = [&](show::Output& out, std::span<const show::Shown> searches) {
    show::write_page(out, play_of(input, {}, arguments), "", searches);
  };
  const bool rankable = input.board.shape().cells() <= tiles::Space<tiles::ListedTiles>::max_ranked_cells;
  return compare_on({input.name, methods(false, rankable), run, trace, write_page}, arguments, console);
}

}  // namespace

ExitCode compare(const Arguments& arguments, Console& console) {
  const std::span words = arguments.words;
  require_outputs(arguments, {"png", "svg", "html"});
  if (words.size() == 2 && words[0] == "maze") return compare_maze(words[1], arguments, console);
  if (!words.empty() && words[0] == "puzzle") return compare_puzzle(words.subspan(1), arguments, console);
  throw Error("compare needs maze FILE, or puzzle BOARD (see fewest compare --help)");
}

}  // namespace fewest::cli
