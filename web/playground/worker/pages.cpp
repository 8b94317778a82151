// The playground's own calls into the engine. They give the data that `-o search.html` puts in its page.
#include "core/call.hpp"
#include "core/words.hpp"
#include "draw/comparison/trial.hpp"
#include "draw/page/archive.hpp"
#include "draw/page/page.hpp"
#include "io/provenance.hpp"

namespace fewest::js {
namespace {

using grid::Cell;

// The subject is a map. The numbers are how many starts there are, the starts and the goals.
struct GivenMaze {
  explicit GivenMaze(const Call& call)
      : rules(rules_in(call)),
        method(method_in(call)),
        starts(places_from<Cell>(call.numbers.subspan(1, 2 * static_cast<std::size_t>(call.numbers[0])))),
        goals(places_from<Cell>(call.numbers.subspan(1 + 2 * starts.size()))),
        nearest_will_do(call.option("nearest", false)) {
    reading.map = *kept_as<grid::Map>(call.subject);
    reading.in_rooms = call.option("rooms", false);
    if (call.option("isPicture", false)) {  // Its route is drawn along the middle of the corridors.
      const auto provenance = std::make_shared<grid::detail::Provenance>();
      provenance->picture.emplace();
      reading.provenance = provenance;
    }
    std::vector<Diagnostic> warnings;
    rules = io::Coordinates(reading).rules_to_map(rules, warnings);
  }

  [[nodiscard]] auto route_by(auto&& router, const Options& options) const {
    return nearest_will_do ? router.nearest(starts, goals, options) : router.route(starts, goals, options);
  }

  grid::Reading reading;
  grid::Rules rules;
  Method method;
  std::vector<Cell> starts, goals;
  bool nearest_will_do;
};

// The budgets are for the search. What it has found is always written whole.
void reply_with_page(const Call& call, auto make_page) {
  draw::Meter meter;
  draw::Sink sink(meter, [&](std::string_view bytes) { call.reply.bytes += bytes; });
  draw::write_page_data(sink, make_page(meter), "");
  sink.flush();
}

// Where that is quick, this is the route that the chosen algorithm finds, so that the lesson will end on the same one.
// Otherwise it is the fastest method's, whose count of states would mislead beside that lesson.
std::pair<grid::Route, std::string> quick_route(const GivenMaze& maze) {
  constexpr std::uint64_t most_nodes = 40'000;
  const Algorithm algorithm = maze.method.algorithm;
  const Method plain{algorithm, algorithm == Algorithm::ida ? VisitedSet::automatic : VisitedSet::hashed};
  grid::Route route = maze.route_by(grid::Router(maze.reading.map, maze.rules, plain), {.max_nodes = most_nodes});
  if (route.status != Status::node_limit) return {route, draw::verdict_of(maze.reading, route)};
  route = maze.route_by(grid::Router(maze.reading.map, maze.rules), {});
  return {route, draw::outcome_of(maze.reading, route) + "."};
}

void answer_maze(const Call& call) {
  const GivenMaze maze(call);
  const auto reply = [&](const auto& route, const draw::RouteLine& line, const std::string& verdict) {
    call.reply.json = {{"status", to_string(route.status)},
                       {"verdict", verdict},
                       {"line", draw::json_of_line(line)},
                       {"nearest", route.nearest}};
  };
  if (call.option("anyAngle", false)) {
    const grid::AnyAngleRoute route = maze.route_by(grid::AnyAngleRouter(maze.reading.map, maze.rules), call.options);
    return reply(route, draw::exact_line(route), draw::verdict_of(route));
  }
  const auto [route, verdict] = quick_route(maze);
  draw::Meter meter(call.options);
  reply(route, draw::line_of(maze.reading, route, meter), verdict);
}

void teach_maze(const Call& call) {
  const GivenMaze maze(call);
  const grid::Map& map = maze.reading.map;
  grid::Router router(map, maze.rules, maze.method);
  const auto trace = draw::attach_trace(draw::Trace::Detail::full, router, map.rows(), map.cols());
  const grid::Route route = maze.route_by(router, call.options);
  reply_with_page(call, [&](draw::Meter& meter) {
    const draw::MapProblem problem{maze.reading, maze.rules, {route, maze.starts, maze.goals}, {}, false};
    return draw::page_of_route(problem, route, trace, maze.method, meter);
  });
}

void race_maze(const Call& call) {
  const GivenMaze maze(call);
  draw::Page page = draw::compare(maze.reading, maze.rules, maze.starts, maze.goals, {call.options, true}).race->page;
  std::get<draw::MapProblem>(page.problem).has_ground = false;
  reply_with_page(call, [&](draw::Meter&) { return page; });
}

draw::Puzzle puzzle_to_draw(const Call& call) {
  const GivenPuzzle given = puzzle_in(call);
  return {given.board, given.goal, metric_in(call)};
}

void teach_puzzle(const Call& call) {
  const draw::Puzzle puzzle = puzzle_to_draw(call);
  const Method method = method_in(call);
  tiles::Solver solver(puzzle.goal, {.metric = puzzle.metric, .method = method});
  const auto trace =
      draw::attach_trace(draw::Trace::Detail::full, solver, puzzle.board.shape().rows, puzzle.board.shape().cols);
  const tiles::Solution solution = solver.solve(puzzle.board, call.options);
  reply_with_page(call,
                  [&](draw::Meter& meter) { return draw::page_of_solution(puzzle, solution, trace, method, meter); });
}

void race_puzzle(const Call& call) {
  reply_with_page(call,
                  [&](draw::Meter&) { return draw::compare(puzzle_to_draw(call), {call.options, true}).race->page; });
}

[[maybe_unused]] const bool are_pages_offered = offer({
    {"answerMaze", answer_maze},
    {"lessonOnMaze", teach_maze},
    {"raceOnMaze", race_maze},
    {"lessonOnPuzzle", teach_puzzle},
    {"raceOnPuzzle", race_puzzle},
});

}  // namespace
}  // namespace fewest::js
