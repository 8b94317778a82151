#include <functional>

#include <fewest/search/error.hpp>

#include "cli/commands.hpp"
#include "cli/pathfinder.hpp"
#include "show/outcome.hpp"
#include "show/route_text.hpp"
#include "show/textbook.hpp"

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
  const MazeInput input(only_word(arguments, "one file"), arguments, console);
  const grid::Map& map = input.reading.map;
  const auto starts = input.starts();
  const auto goals = input.goals();
  Pathfinder pathfinder(input, arguments);
  input.describe(console);

  if (arguments.print == Print::textbook && !arguments.json) {
    if (!pathfinder.method()) throw Error("--print textbook cannot show jps");
    show::TextbookMaze textbook(console.out, map);
    const grid::Route route = pathfinder.route_plainly(*pathfinder.method(), starts, goals,
                                                       Task(arguments, console).options, std::ref(textbook));
    if (exit_code(route.status) > no_answer) return console.fail(exit_code(route.status), show::why_not(route.status));
    textbook.finish(route);
    return success;
  }
  const grid::Route route = pathfinder.route(starts, goals, Task(arguments, console).options);
  print({route, starts[0], goals[0]}, input, arguments, console);
  return exit_code(route.status);
}

}  // namespace fewest::cli
