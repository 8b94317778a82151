// fewest maze: one route, or one for each maze of a batch.
#include <algorithm>
#include <optional>
#include <utility>

#include <fewest/draw.hpp>

#include "cli/commands/commands.hpp"
#include "cli/input/any_angle_flag.hpp"
#include "cli/input/maze_input.hpp"
#include "cli/input/saved_index.hpp"
#include "cli/input/source.hpp"
#include "cli/output_files.hpp"
#include "cli/print/angle_route.hpp"
#include "cli/print/outcome.hpp"
#include "cli/print/route.hpp"
#include "cli/print/textbook.hpp"
#include "cli/terminal/task.hpp"
#include "cli/watch/maze_film.hpp"

namespace fewest::cli {
namespace {

// Whatever the flags make of the search's events.
struct MazeObservers {
  std::optional<draw::Recording> recording;
  std::optional<MazeFilm> film;
  std::optional<TextbookMaze> textbook;

  void operator()(EventKind kind, const event::Visit<grid::Cell>& visit) {
    if (recording) (*recording)(kind, visit);
    if (film) (*film)(kind, visit);
    if (textbook) (*textbook)(kind, visit);
  }
};

void print_answer(const auto& journey, std::span<const Diagnostic> advice, const Arguments& arguments,
                  Console& console) {
  if (arguments.json) {
    Record record(console.out);
    add_route(record, journey);
    add_path(record, journey);
    if (!advice.empty()) record.add_diagnostic(advice[0]);
    record.end();
  } else if (arguments.print == Print::summary) {
    print_summary(console.out, journey);
  } else if (journey.route) {
    print_part(console.out, journey, arguments.print);
  } else if (arguments.batch) {
    console.out.write("-1\n");
  } else {
    console.note(why_not(journey.route.status));
  }
}

// The cells on any shortest route, within what the route left of the budgets. Their work is added to the route's.
grid::ShortestCells find_all(grid::Router& router, std::span<const grid::Cell> starts,
                             std::span<const grid::Cell> goals, grid::Route& route, Options options) {
  options.max_time -= route.stats.seconds;
  options.max_nodes -= std::min(options.max_nodes, route.stats.expanded);
  grid::ShortestCells all =
      router.on_shortest(starts, route.nearest ? std::span<const grid::Cell>(route.waypoints).last(1) : goals, options);
  route.stats.expanded += all.stats.expanded;
  route.stats.generated += all.stats.generated;
  route.stats.seconds += all.stats.seconds;
  return all;
}

// The textbook program goes from corner to corner, even where the file suggests other ends or has walls there.
void warn_if_the_corners_are_not_meant(const MazeInput& input, const Arguments& arguments, Console& console) {
  const grid::EndsFrom ends_from = input.reading.ends_from;
  const bool are_given = !arguments.from.empty() || !arguments.to.empty();
  if (are_given || ends_from == grid::EndsFrom::marks || ends_from == grid::EndsFrom::corners) return;
  console.warn({ErrorCode::missing_ends,
                "the textbook search goes from the top left corner to the bottom right, even if they are walls",
                {{"from", "ROW,COL", "for another start"}, {"to", "ROW,COL", "for another goal"}}});
}

ExitCode answer_by_steps(const MazeInput& input, OutputFiles& files, const Arguments& arguments, Console& console) {
  const grid::Map& map = input.reading.map;
  const auto defaults = arguments.print == Print::textbook ? io::DefaultEnds::textbook : io::DefaultEnds::route;
  const std::vector<grid::Cell> starts = input.starts(defaults);
  const std::vector<grid::Cell> goals = input.goals(defaults);

  if (defaults == io::DefaultEnds::textbook) warn_if_the_corners_are_not_meant(input, arguments, console);

  MazeObservers observers;
  if (files.wants(draw::Format::gif) || files.wants_every_event())
    observers.recording.emplace(map, input.rules, arguments.method, files.formats());
  if (arguments.watch && console.has_screen()) observers.film.emplace(map, console.screen().style());
  if (arguments.prints_textbook()) observers.textbook.emplace(console.out, map);
  grid::Router router(map, input.rules, arguments.method);
  const bool shows_steps = observers.recording || arguments.watch || arguments.print == Print::textbook;
  if (shows_steps) router.observe(std::ref(observers));
  input.describe(console);
  const double loading_seconds = use_saved_index(router, arguments, console);
  if (shows_steps && arguments.index)
    console.warn({ErrorCode::unsupported,
                  "a search whose steps are shown uses no index",
                  {{.option = "index", .leave_out = true}}});

  grid::Route route = arguments.nearest ? router.nearest(starts, goals, Task(arguments, console).for_a_search())
                                        : router.route(starts, goals, Task(arguments, console).for_a_search());
  route.stats.setup_seconds += loading_seconds;
  const grid::ShortestCells all = arguments.all && route
                                      ? find_all(router, starts, goals, route, Task(arguments, console).for_a_search())
                                      : grid::ShortestCells{.status = route.status};

  Journey journey(route, starts[0], goals[0], input);
  journey.on_shortest = all.cells;
  journey.status = all.status;
  if (route.snapped) {
    input.warn_of_snapping<grid::Cell>(starts, "start", console);
    input.warn_of_snapping<grid::Cell>(goals, "goal", console);
  }
  if (route && !all) console.note(fmt::format("the other shortest routes are not known: {}", why_not(all.status)));
  if (observers.recording) files.note_if_cut(*observers.recording);
  files.write([&] {
    const draw::Labels labels{input.title(), printed([&](Output& out) { print_verdict(out, journey); })};
    draw::RouteSearch search{starts, goals, observers.recording, all.cells};
    if (route.snapped && !route) search = {{journey.start}, {journey.goal}, observers.recording};
    return draw::of_route(input.coordinates, route, labels, search);
  });
  if (observers.film) {
    Projector projector(arguments, console);
    observers.film->play(journey, projector);
  }
  const std::vector<Diagnostic> advice = input.advice_for(route.status, journey.start, journey.goal);
  for (const Diagnostic& piece : advice) console.note(piece);

  if (!observers.textbook) {
    print_answer(journey, advice, arguments, console);
    return files.finish(exit_code(journey.status));
  }
  if (exit_code(route.status) > no_answer) return files.finish(console.fail(route.status, why_not(route.status)));
  observers.textbook->finish(route);
  return files.finish(success);
}

ExitCode answer_at_any_angle(const MazeInput& input, OutputFiles& files, const Arguments& arguments, Console& console) {
  grid::AnyAngleRouter router(input.reading.map, input.rules);
  const io::EndPositions ends = input.end_positions(console);
  input.describe(console);
  const double loading_seconds = use_saved_index(router, arguments, console);
  grid::AnyAngleRoute route = arguments.nearest
                                  ? router.nearest(ends.starts, ends.goals, Task(arguments, console).for_a_search())
                                  : router.route(ends.starts, ends.goals, Task(arguments, console).for_a_search());
  route.stats.setup_seconds += loading_seconds;

  const AngleJourney journey(route, ends.starts[0], ends.goals[0], input);
  if (route.snapped) {
    input.warn_of_snapping<grid::Position>(ends.starts, "start", console);
    input.warn_of_snapping<grid::Position>(ends.goals, "goal", console);
  }
  files.write([&] {
    return draw::of_any_angle_route(input.coordinates, route, {input.title()},
                                    grid::AnyAngleQuery{journey.start, journey.goal});
  });
  const std::vector<Diagnostic> advice = input.advice_for(route.status, input.coordinates.cell_holding(journey.start),
                                                          input.coordinates.cell_holding(journey.goal));
  for (const Diagnostic& piece : advice) console.note(piece);
  print_answer(journey, advice, arguments, console);
  return files.finish(exit_code(route.status));
}

ExitCode answer_maze(const MazeInput& input, OutputFiles& files, const Arguments& arguments, Console& console) {
  files.refuse_to_overwrite(input.reading.files);
  return (arguments.any_angle ? answer_at_any_angle : answer_by_steps)(input, files, arguments, console);
}

ExitCode answer_maze_entry(io::MapEntry entry, OutputFiles& files, const Arguments& arguments, Console& console) {
  try {
    if (entry.error) throw Error(*entry.error);
    return answer_maze(MazeInput(*std::move(entry.reading), arguments, console), files, arguments, console);
  } catch (const Error& error) {
    if (!arguments.json) console.out.write(arguments.prints_summary() ? "Not solved.\n" : "-1\n");
    return console.fail(error.diagnostic());
  }
}

ExitCode answer_mazes(const std::string& file, OutputFiles& files, const Arguments& arguments, Console& console) {
  if (!arguments.outputs.empty())
    throw Error(ErrorCode::unsupported, "-o draws one maze", {{.option = "batch", .leave_out = true}});
  const Task task(arguments, console);
  const io::Input input = file_or_standard_input(file);
  grid::ReadOptions options = arguments.reading;
  options.budgets = reading_options(task, file == "-");
  io::MapReader reader(input, options);
  ExitCode worst = success;
  for (std::size_t number = 1; worst != cancelled; ++number) {
    std::optional<io::MapEntry> entry = reader.next();
    if (!entry) break;
    if (arguments.prints_summary()) console.out.print("Maze {}. ", number);
    worst = std::max(worst, answer_maze_entry(*std::move(entry), files, arguments, console));
  }
  require_complete(reader.status(), input.name());
  return worst;
}

}  // namespace

ExitCode maze(const Arguments& arguments, Console& console) {
  using enum draw::Format;
  OutputFiles files(arguments, console, {png, svg, gif, html, trace, geojson});
  const std::string& file = only_word(arguments, "one file");
  check_index_flag(arguments);
  check_any_angle_flag(arguments, console);
  if (arguments.any_angle && (files.wants(gif) || files.wants_every_event())) {
    throw Error(ErrorCode::unsupported, "an any-angle route has no steps to replay",
                {{"output", "FILE.png", "or .svg or .geojson"}, {.option = "any_angle", .leave_out = true}});
  }
  if (arguments.batch) return answer_mazes(file, files, arguments, console);
  return answer_maze(MazeInput(file, arguments, console), files, arguments, console);
}

}  // namespace fewest::cli
