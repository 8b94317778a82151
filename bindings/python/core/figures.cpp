// Drawing answers, to a file or to bytes.
#include "core/figures.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include <fewest/io.hpp>

#include "core/arrays.hpp"
#include "core/call.hpp"
#include "core/puzzle_words.hpp"
#include "core/records.hpp"
#include "support/choices.hpp"

namespace fewest::python {
namespace {

using draw::Labels;
using MapPointer = std::shared_ptr<SharedMap>;

// A draw::Figure refers to its map and its field, which may change. So it is made afresh each time that it is drawn,
// under the same claims.
struct Figure {
  std::function<draw::Figure(const Labels&)> make;
  MapPointer map{};
  std::shared_ptr<SharedField> field{};

  void draw(const std::string& title, const Limits& limits, auto write) const {
    Status status{};
    {
      std::optional<Claim> of_map, of_field;
      if (map) of_map.emplace(map->gate, Use::searches);
      if (field) of_field.emplace(field->gate, Use::reads);
      status = run(limits, Work::plain, [&](const Options& options) { return write(make({title}), options); });
    }
    require_not_stopped(status);
  }
};

void save_figure(const Figure& figure, const std::filesystem::path& path, const std::string& title,
                 const Limits& limits) {
  figure.draw(title, limits,
              [&](const draw::Figure& made, const Options& options) { return made.save(path, options); });
}

nb::bytes render_figure(const Figure& figure, const std::string& extension, const std::string& title,
                        const Limits& limits) {
  const std::optional<draw::Format> format = draw::format_of("figure." + extension);
  if (!format) throw Error("a format is what its files' names end in, such as png or svg, and not " + extension);
  std::string bytes;
  figure.draw(title, limits,
              [&](const draw::Figure& made, const Options& options) { return made.render(*format, bytes, options); });
  return nb::bytes(bytes.data(), bytes.size());
}

draw::MapView view_of_map(const MapPointer& map, bool in_world) {
  return io::Coordinates(map->reading, in_world ? io::Axes::world : io::Axes::row_col);
}

// `ends` is the query's starts and goals, or None.
Figure figure_of_route(const MapPointer& map, bool in_world, const grid::Route& route, nb::handle ends,
                       const std::optional<draw::Recording>& recording) {
  draw::RouteSearch search{.recording = recording};
  if (!ends.is_none()) {
    search.starts = places_from<grid::Cell>(ends[0]);
    search.goals = places_from<grid::Cell>(ends[1]);
  }
  const draw::MapView view = view_of_map(map, in_world);
  return {[=](const Labels& labels) { return draw::of_route(view, route, labels, search); }, map};
}

Figure figure_of_any_angle_route(const MapPointer& map, bool in_world, const grid::AnyAngleRoute& route,
                                 nb::handle ends) {
  std::optional<grid::AnyAngleQuery> query;
  if (!ends.is_none()) query = {place_from<grid::Position>(ends[0]), place_from<grid::Position>(ends[1])};
  const draw::MapView view = view_of_map(map, in_world);
  return {[=](const Labels& labels) { return draw::of_any_angle_route(view, route, labels, query); }, map};
}

template <class Route, draw::Figure (*Draw)(const draw::MapView&, std::vector<Route>, const Labels&)>
Figure figure_of_routes(const MapPointer& map, bool in_world, const std::vector<Route>& routes) {
  const draw::MapView view = view_of_map(map, in_world);
  return {[=](const Labels& labels) { return Draw(view, routes, labels); }, map};
}

Figure figure_of_field(const MapPointer& map, bool in_world, const std::shared_ptr<SharedField>& field,
                       std::string_view values) {
  constexpr std::array drawers{draw::of_field, draw::of_sources, draw::of_directions};
  const auto drawer = drawers.at(choice<std::size_t>(support::field_value_names, "write", values));
  const draw::MapView view = view_of_map(map, in_world);
  return {[=](const Labels& labels) { return drawer(view, field->field, labels); }, map, field};
}

// The cost is infinite if there is no solution.
Figure figure_of_solution(const Tiles& board, const Tiles& goal, std::string_view metric, nb::handle status,
                          double cost, bool optimal, nb::handle stats, const std::string& algorithm,
                          const std::string& moves, const std::optional<draw::Recording>& recording) {
  const draw::Puzzle puzzle{board_of(board), goal_of(goal), metric_named(metric)};
  tiles::Solution facts{.status = status_from(status), .optimal = optimal, .stats = stats_from(stats), .moves = moves};
  if (std::isfinite(cost)) {
    facts.cost = static_cast<int>(cost);
    facts.start = puzzle.board;
  }
  // A figure keeps a view of the algorithm's name, and is drawn while this function object lives.
  return {[=](const Labels& labels) {
    tiles::Solution solution = facts;
    solution.algorithm = algorithm;
    return draw::of_solution(puzzle, solution, labels, recording);
  }};
}

Figure figure_of_census(int rows, int cols, const std::vector<std::uint64_t>& counts,
                        const std::vector<Tiles>& farthest) {
  tiles::Census census{.counts = counts};
  for (const Tiles& board : farthest) census.farthest.push_back(board_of(board));
  return {[=](const Labels& labels) { return draw::of_census(census, {rows, cols}, labels); }};
}

}  // namespace

nb::tuple describe_comparison(draw::Comparison comparison, const MapPointer& map) {
  nb::list trials;
  for (const draw::Trial& trial : comparison.trials) {
    // A comparison counts rooms, where Python's routers count cells.
    const double cost = map ? io::Coordinates(map->reading).distance_to_map(trial.cost) : trial.cost;
    trials.append(nb::make_tuple(to_string(trial.method.algorithm), support::visited_set_of(trial.method),
                                 to_python(trial.status), trial.status == Status::found ? cost : HUGE_VAL,
                                 trial.optimal, to_python(trial.stats)));
  }
  const Status status = comparison.status;
  const auto make = [kept = std::move(comparison)](const Labels& labels) { return draw::of_comparison(kept, labels); };
  return nb::make_tuple(to_python(status), trials, Figure{make, map});
}

void bind_figures(nb::module_& module) {
  const nb::class_<draw::Recording> recording(module, "Recording");
  nb::class_<Figure>(module, "Figure")
      .def_static("of_route", figure_of_route, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none())
      .def_static("of_any_angle_route", figure_of_any_angle_route, nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def_static("of_routes", figure_of_routes<grid::Route, draw::of_routes>)
      .def_static("of_any_angle_routes", figure_of_routes<grid::AnyAngleRoute, draw::of_any_angle_routes>)
      .def_static("of_field", figure_of_field)
      .def_static("of_solution", figure_of_solution)
      .def_static("of_census", figure_of_census)
      .def("save", save_figure)
      .def("render", render_figure);
}

}  // namespace fewest::python
