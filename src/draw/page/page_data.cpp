// web/viewer/data.js defines each field that is written here.
#include <algorithm>

#include "draw/comparison/trial.hpp"
#include "draw/maps/backdrop.hpp"
#include "draw/page/ground.hpp"
#include "draw/page/lookups.hpp"
#include "draw/page/page.hpp"
#include "grid/router/step_costs.hpp"
#include "support/choices.hpp"
#include "support/words.hpp"

namespace fewest::draw {
namespace {

using grid::Cell;

// A search's events are stored by columns.
Json columns_of(PageArchive& archive, const Trace& trace) {
  using Event = Trace::Event;
  const auto column = [&](auto value_of) {
    std::vector<decltype(value_of(Event{}))> values(archive.meter().alive() ? trace.events().size() : 0);
    std::ranges::transform(std::span(trace.events()).first(values.size()), values.begin(), value_of);
    return archive.array(std::move(values));
  };
  // The page does without the costs of other events, and zeros take no room. In a long search, most are repeats.
  constexpr std::size_t most_events_with_every_cost = 200'000;
  const bool is_short = trace.events().size() <= most_events_with_every_cost;
  const auto has_costs = [&](const Event& event) {
    return event.kind != EventKind::taken && event.kind != EventKind::expanded &&
           (is_short || event.kind != EventKind::repeated);
  };
  static constexpr int backward_bit = 8;
  return {{"kinds", column([&](const Event& event) {
             return static_cast<std::uint8_t>(static_cast<int>(event.kind) | (event.backward ? backward_bit : 0));
           })},
          {"states", column([&](const Event& event) { return event.state; })},
          {"ids", column([&](const Event& event) { return event.id; })},
          {"predecessors", column([&](const Event& event) { return event.predecessor; })},
          {"g", column([&](const Event& event) { return has_costs(event) ? event.g : 0; })},
          {"h", column([&](const Event& event) { return has_costs(event) ? event.h : 0; })}};
}

Json json_of_search(PageArchive& archive, const ShownSearch& search, const Page& page) {
  Json json = columns_of(archive, *search.trace);
  json.update({{"algorithm", search.algorithm},
               {"visited", search.visited},
               {"status", to_string(search.status)},
               {"cut", search.trace->is_cut()},
               {"path", archive.array(search.path)},
               {"meeting", search.meeting},
               {"boards", archive.array(search.boards)}});
  if (search.line) json["line"] = json_of_line(*search.line);
  const bool is_a_lesson = page.trials.empty() && search.visited != "none";
  const bool is_of_a_map = std::holds_alternative<MapProblem>(page.problem);
  json["lookups"] = is_a_lesson ? lookups_in(*search.trace, is_of_a_map, archive.meter()) : Json::array();
  return json;
}

Json json_of_trial(const Trial& trial) {
  return {{"algorithm", to_string(trial.method.algorithm)},
          {"visited", support::visited_set_of(trial.method)},
          {"status", to_string(trial.status)},
          {"wasStopped", was_stopped(trial)},
          {"length", trial.length},
          {"cost", trial.cost},
          {"verdict", verdict_of(trial)},
          {"optimal", trial.optimal},
          {"expanded", trial.stats.expanded},
          {"probes", trial.stats.probes},
          {"time", support::in_time(trial.stats.seconds)},
          {"memory", support::in_bytes(static_cast<double>(trial.stats.peak_bytes))},
          {"comparesAlgorithms", trial.compares_algorithms},
          {"comparesVisitedSets", trial.compares_visited_sets}};
}

// The middle of what the first search reached.
Cell centre_of_interest(const MapProblem& problem, std::span<const ShownSearch> searches) {
  Cell least = problem.ends.starts.empty() ? Cell{} : problem.ends.starts.front();
  Cell most = least;
  const int cols = problem.view.map().cols();
  for (const Trace::Event& event :
       searches.empty() ? std::span<const Trace::Event>() : searches.front().trace->events()) {
    if (event.backward) continue;
    const Cell cell{static_cast<int>(event.state) / cols, static_cast<int>(event.state) % cols};
    least = {std::min(least.row, cell.row), std::min(least.col, cell.col)};
    most = {std::max(most.row, cell.row), std::max(most.col, cell.col)};
  }
  return {(least.row + most.row) / 2, (least.col + most.col) / 2};
}

Json json_of_problem(PageArchive& archive, const MapProblem& problem, const Page& page) {
  const grid::Map& map = problem.view.map();
  const auto& coordinates = problem.view.coordinates();
  const auto numbers_of = [&](std::span<const Cell> cells) {
    Json numbers = Json::array();
    for (const Cell cell : cells) numbers.push_back(cell.row * map.cols() + cell.col);
    return numbers;
  };
  const grid::Rules& rules = problem.rules;
  Json json{{"kind", "maze"},
            {"rows", map.rows()},
            {"cols", map.cols()},
            {"starts", numbers_of(problem.ends.starts)},
            {"goals", numbers_of(problem.ends.goals)},
            {"nearest", problem.ends.nearest ? numbers_of({&*problem.ends.nearest, 1})[0] : Json(-1)},
            {"xy", coordinates && coordinates->axes() == io::Axes::xy},
            {"rooms", coordinates && coordinates->reading().in_rooms},
            {"diagonals", support::diagonals_names.at(static_cast<std::size_t>(rules.diagonals))},
            {"stepCost", support::step_cost_names.at(static_cast<std::size_t>(rules.step_cost))},
            {"stepsCostTheSame", grid::steps_cost_the_same(grid::MapData::of(map), rules)},
            {"isReweighed", rules.inflate.radius > 0 || rules.kind_weights != grid::KindWeights()}};
  if (problem.has_ground) json["ground"] = ground_of(archive, problem, centre_of_interest(problem, page.searches));
  return json;
}

Json json_of_problem(PageArchive& /*archive*/, const PuzzleProblem& problem, const Page& /*page*/) {
  const Puzzle& puzzle = problem.puzzle;
  return {{"kind", "puzzle"},
          {"rows", puzzle.board.shape().rows},
          {"cols", puzzle.board.shape().cols},
          {"start", puzzle.board.tiles()},
          {"goal", puzzle.goal.tiles()},
          {"moves", problem.steps},
          {"runs", puzzle.metric == tiles::Metric::multi_tile}};
}

}  // namespace

Json json_of_line(const RouteLine& line) {
  Json points = Json::array();
  for (const Point point : line.points) points.push_back({point.y, point.x});
  return {{"points", points}, {"corridor", line.corridor}};
}

void write_page_data(Sink& sink, const Page& page, const std::string& title) {
  PageArchive archive(sink);
  Json json{{"title", title},
            {"status", to_string(page.status)},
            {"verdict", page.verdict},
            {"problem",
             std::visit([&](const auto& problem) { return json_of_problem(archive, problem, page); }, page.problem)},
            {"searches", Json::array()},
            {"trials", Json::array()}};
  for (const ShownSearch& search : page.searches) json["searches"].push_back(json_of_search(archive, search, page));
  for (const Trial& trial : page.trials) json["trials"].push_back(json_of_trial(trial));
  archive.close(json);
}

}  // namespace fewest::draw
