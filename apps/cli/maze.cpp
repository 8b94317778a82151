#include <optional>

#include "cli/commands.hpp"
#include "cli/maze_outputs.hpp"
#include "cli/outputs.hpp"
#include "cli/pathfinder.hpp"
#include "draw/outcome.hpp"
#include "draw/route_text.hpp"
#include "draw/textbook.hpp"

namespace fewest::cli {
namespace {

void print(const show::Journey& journey, const MazeInput& input, const Arguments& arguments, Console& console) {
  const grid::Route& route = journey.route;
  if (arguments.json) {
    show::Record record(console.out);
    show::add_route(record, journey, input.units);
    show::add_path(record, route, input.units);
    return record.end();
  }
  if (arguments.print == Print::summary) return show::print_summary(console.out, journey, input.units, console.style);
  if (!route) return console.note(show::why_not(route.status));
  if (arguments.print == Print::length) return console.out.print("{}\n", input.units.scaled(route.length()));
  if (arguments.print == Print::moves) return show::print_moves(console.out, route, input.units);
  show::print_path(console.out, route, input.units);
}

}  // namespace

ExitCode maze(const Arguments& arguments, Console& console) {
  require_outputs(arguments, {"png", "svg", "gif", "html", "trace.json"});
  const MazeInput input(only_word(arguments, "one file"), arguments, console);
  const auto starts = input.starts();
  const auto goals = input.goals();
  const bool animated = wants_trace(arguments) || wants(arguments, "gif") || arguments.watch;
  Pathfinder pathfinder(input, arguments, animated);
  input.describe(console);

  MazeOutputs outputs(input, pathfinder.method(), arguments, console);
  std::optional<show::TextbookMaze> textbook;
  if (arguments.print == Print::textbook && !arguments.json) textbook.emplace(console.out, input.reading.map);
  const EventObserver<grid::Cell> watcher = [&](EventKind what, const event::Visit<grid::Cell>& visit) {
    outputs(what, visit);
    if (textbook) (*textbook)(what, visit);
  };
  const grid::Route route =
      pathfinder.route(starts, goals, Task(arguments, console).options, animated || textbook ? watcher : nullptr);
  const show::Journey journey(route, starts[0], goals[0]);
  outputs.finish(journey);
  input.advise(journey, console);

  const ExitCode code = exit_code(route.status);
  if (!textbook) {
    print(journey, input, arguments, console);
    return code;
  }
  if (code > no_answer) return console.fail(code, show::why_not(route.status));
  textbook->finish(route);
  return success;
}

}  // namespace fewest::cli
