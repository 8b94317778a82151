// fewest routes: many routes on one map.
//
// The queries are taken as they arrive, a chunk at a time. The Router answers a chunk on its threads, and reports each
// route in order.
#include <algorithm>
#include <chrono>
#include <span>
#include <utility>
#include <vector>

#include <fewest/draw.hpp>

#include "cli/commands/commands.hpp"
#include "cli/input/any_angle_flag.hpp"
#include "cli/input/maze_input.hpp"
#include "cli/input/saved_index.hpp"
#include "cli/input/source.hpp"
#include "cli/output_files.hpp"
#include "cli/print/angle_route.hpp"
#include "cli/print/route_words.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

constexpr std::size_t most_routes_drawn = 1000;

// The two kinds of route.
struct BySteps {
  using Router = grid::Router;
  using Route = grid::Route;
  using Query = grid::RouteQuery;
  using Journey = cli::Journey;

  static Router router_for(const MazeInput& input, Method method) { return {input.reading.map, input.rules, method}; }
  static Query query_in(const io::QueryEntry& entry, bool nearest) { return {entry.start, entry.goal, nearest}; }
  static bool matches(const io::QueryEntry& entry, const Route& route) { return entry.matches(route); }
  static constexpr auto figure_of = draw::of_routes;
};

struct AtAnyAngle {
  using Router = grid::AnyAngleRouter;
  using Route = grid::AnyAngleRoute;
  using Query = grid::AnyAngleQuery;
  using Journey = AngleJourney;

  static Router router_for(const MazeInput& input, Method /*method*/) { return Router(input.reading.map, input.rules); }
  static Query query_in(const io::QueryEntry& entry, bool nearest) {
    return {entry.start_position, entry.goal_position, nearest};
  }
  static bool matches(const io::QueryEntry& /*entry*/, const Route& /*route*/) { return false; }  // None is expected.
  static constexpr auto figure_of = draw::of_any_angle_routes;
};

// Prints each query's answer, and keeps the totals.
template <class Kind>
class RoutePrinter {
 public:
  RoutePrinter(const MazeInput& input, const Arguments& arguments, Console& console)
      : input_(input), arguments_(arguments), console_(console) {}

  std::uint64_t printed = 0;
  ExitCode worst = success;
  std::vector<typename Kind::Route> drawn;

  void print_bad_line(const Diagnostic& fault) {
    if (!arguments_.json && arguments_.print != Print::summary) print_gap();
    worst = std::max(worst, console_.fail(fault));
    ++printed;
  }

  void print(const io::QueryEntry& query, const typename Kind::Route& route) {
    // A route that a budget stopped does not match its scenario, but neither does it contradict it.
    const bool matches = Kind::matches(query, route);
    const bool contradicts = query.expected && !matches && exit_code(route.status) <= no_answer;
    const typename Kind::Query asked = Kind::query_in(query, arguments_.nearest);
    const typename Kind::Journey journey(route, asked.start, asked.goal, input_);
    if (arguments_.json) {
      Record record(console_.out);
      add_route(record, journey);
      if (query.expected) record.add("expected", *query.expected).add("matches", matches);
      record.end();
    } else if (arguments_.print == Print::summary) {
      print_line(console_.out, journey, contradicts ? query.expected : std::nullopt);
    } else if (route) {
      print_part(console_.out, journey, arguments_.print);
      if (arguments_.print == Print::path) console_.out.write("\n");
    } else {
      print_gap();
    }

    worst = std::max(worst, contradicts ? no_answer : exit_code(route.status));
    if (route && !arguments_.outputs.empty() && drawn.size() < most_routes_drawn) drawn.push_back(route);
    ++printed;
    found_ += route ? 1 : 0;
    compared_ += query.expected ? 1 : 0;
    matched_ += matches ? 1 : 0;
    seconds_ += route.stats.seconds;
    setup_seconds_ += route.stats.setup_seconds;
  }

  void print_totals() const {
    const double mean_seconds = seconds_ / static_cast<double>(std::max<std::uint64_t>(printed, 1));
    console_.out.print("{} of {} found, in {} each after {} of set-up.\n", support::grouped(found_),
                       support::counted(printed, "route"), support::in_time(mean_seconds),
                       support::in_time(setup_seconds_));
    if (compared_ > 0)
      console_.out.print("{} of {} match the scenario.\n", support::grouped(matched_),
                         support::counted(compared_, "cost"));
  }

 private:
  // What stands for a route that is missing, so that the lines still go with the queries.
  void print_gap() { console_.out.write(arguments_.print == Print::path ? "\n" : "-1\n"); }

  const MazeInput& input_;
  const Arguments& arguments_;
  Console& console_;
  std::uint64_t found_ = 0, compared_ = 0, matched_ = 0;
  double seconds_ = 0, setup_seconds_ = 0;
};

template <class Kind>
class RouteBatch {
 public:
  RouteBatch(const MazeInput& input, RoutePrinter<Kind>& printer, const Arguments& arguments, Console& console)
      : task_(arguments, console),
        options_(task_.for_a_search()),
        router_(Kind::router_for(input, arguments.method)),
        reader_(file_or_standard_input(arguments.words[1]), input.coordinates,
                {input.rules, arguments.nearest, task_.for_a_stream(), arguments.any_angle}),
        nearest_(arguments.nearest),
        printer_(printer),
        console_(console),
        loading_seconds_(use_saved_index(router_, arguments, console)) {
    if (options_.progress) options_.progress = [this](const Progress&) { keep_up(); };
  }

  void run() {
    while (!Task::was_cancelled()) {
      const std::vector<io::QueryEntry> chunk = reader_.next();
      if (chunk.empty()) return;
      answer(chunk);
      console_.out.flush();
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  void answer(std::span<const io::QueryEntry> chunk) {
    std::vector<typename Kind::Query> queries;
    for (const io::QueryEntry& entry : chunk) {
      for (const Diagnostic& warning : entry.diagnostics) console_.warn(warning);
      if (!entry.error) queries.push_back(Kind::query_in(entry, nearest_));
    }
    total_ = reader_.estimated_count();
    if (total_) router_.expect(std::max<std::uint64_t>(*total_ - std::min(*total_, printer_.printed), queries.size()));

    // `next` is the first entry that has not been printed. The bad lines are printed in their places among the routes.
    auto next = chunk.begin();
    const auto print_bad_lines = [&] {
      for (; next != chunk.end() && next->error; ++next) printer_.print_bad_line(*next->error);
    };
    print_bad_lines();
    const auto print_route = [&](std::size_t /*query*/, const typename Kind::Route& route) {
      if (loading_seconds_ > 0) {
        typename Kind::Route first = route;
        first.stats.setup_seconds += std::exchange(loading_seconds_, 0);
        printer_.print(*next++, first);
      } else {
        printer_.print(*next++, route);
      }
      print_bad_lines();
      keep_up();
    };
    router_.for_each_route(queries, print_route, options_);
  }

  // In a slow chunk, the answers so far and the progress line are shown ten times a second.
  void keep_up() {
    const Clock::time_point now = Clock::now();
    if (now - last_shown_ < std::chrono::milliseconds(100)) return;
    last_shown_ = now;
    console_.out.flush();
    console_.progress(support::counted(printer_.printed, "route") +
                      (total_ ? " of about " + support::grouped(*total_) : ""));
  }

  Task task_;
  Options options_;
  typename Kind::Router router_;
  io::QueryReader reader_;
  bool nearest_;
  RoutePrinter<Kind>& printer_;
  Console& console_;
  double loading_seconds_;  // Of the index, until a route has been charged with them.
  std::optional<std::uint64_t> total_;
  Clock::time_point last_shown_ = Clock::now();
};

template <class Kind>
ExitCode answer_queries(const MazeInput& input, OutputFiles& files, const Arguments& arguments, Console& console) {
  RoutePrinter<Kind> printer(input, arguments, console);
  RouteBatch<Kind>(input, printer, arguments, console).run();

  files.write([&] { return Kind::figure_of(input.coordinates, std::move(printer.drawn), {input.title()}); });
  if (arguments.prints_summary()) printer.print_totals();
  return files.finish(printer.worst);
}

}  // namespace

ExitCode routes(const Arguments& arguments, Console& console) {
  if (arguments.words.size() != 2) throw Error("routes needs a map and a file of queries (see fewest routes --help)");
  if (arguments.words[0] == "-" && arguments.words[1] == "-")
    throw Error("only one of the map and the queries can be standard input");
  check_index_flag(arguments);
  check_any_angle_flag(arguments, console);
  OutputFiles files(arguments, console, {draw::Format::png, draw::Format::svg});
  const MazeInput input(arguments.words[0], arguments, console);
  files.refuse_to_overwrite(input.reading.files);
  input.describe(console);
  return (arguments.any_angle ? answer_queries<AtAnyAngle> : answer_queries<BySteps>)(input, files, arguments, console);
}

}  // namespace fewest::cli
