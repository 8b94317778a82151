// Maps, points and queries from files, and places as those files count them.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <fewest/io.hpp>

#include "core/arrays.hpp"
#include "core/call.hpp"
#include "core/input.hpp"
#include "core/records.hpp"
#include "core/shared.hpp"
#include "support/choices.hpp"

namespace fewest::python {
namespace {

// wall, open, format, weights, unknown, encoding and the layers.
using ReadWords =
    std::tuple<std::string, std::string, std::string, bool, std::string, std::string, std::vector<std::string>>;

grid::ReadOptions read_options(const ReadWords& words, const Options& budgets) {
  const auto& [wall, open, format, weights, unknown, encoding, layers] = words;
  return {wall,    open,     format, weights, choice<bool>(support::unknown_names, "unknown", unknown),
          budgets, encoding, layers};
}

std::shared_ptr<SharedMap> read_one_map(nb::handle source, const ReadWords& words, const Limits& limits) {
  const io::Input input = input_from(source);
  grid::Reading reading = run(
      limits, Work::plain, [&](const Options& options) { return io::read_map(input, read_options(words, options)); });
  require_not_stopped(reading.status);
  return std::make_shared<SharedMap>(std::move(reading));
}

// For each maze, its map or else a Diagnostic.
nb::list read_many_maps(nb::handle source, const ReadWords& words, const Limits& limits) {
  const io::Input input = input_from(source);
  std::vector<io::MapEntry> entries;
  require_not_stopped(run(limits, Work::threaded, [&](const Options& options) {
    io::MapReader reader(input, read_options(words, options));
    while (std::optional<io::MapEntry> entry = reader.next()) entries.push_back(*std::move(entry));
    return reader.status();
  }));
  nb::list all;
  for (io::MapEntry& entry : entries)
    all.append(entry.error ? to_python(*entry.error)
                           : nb::cast(std::make_shared<SharedMap>(*std::move(entry.reading))));
  return all;
}

nb::dict describe_reading(const SharedMap& map) {
  const grid::Reading& reading = map.reading;
  nb::dict marks;
  for (const auto& [mark, cells] : reading.marks) marks[to_python(mark)] = array_of(cells);
  nb::dict facts;
  facts["name"] = to_python(reading.name);
  facts["description"] = to_python(reading.description);
  facts["diagonals"] = support::diagonals_names.at(static_cast<std::size_t>(reading.rules.diagonals));
  facts["in_rooms"] = reading.in_rooms;
  facts["marks"] = marks;
  facts["diagnostics"] = to_python(reading.diagnostics);
  facts["resolution"] = reading.world ? nb::cast(reading.world->resolution) : nb::none();
  facts["unit"] = reading.world ? to_python(to_string(reading.world->unit)) : nb::none();
  return facts;
}

nb::object default_ends(SharedMap& map, bool are_goals) {
  const io::Coordinates coordinates(map.reading);
  const auto ends = [&] {
    const Claim claim(map.gate, Use::reads);
    return are_goals ? io::goals_of(coordinates) : io::starts_of(coordinates);
  };
  return array_of(ends());
}

struct Coordinates {
  Coordinates(std::shared_ptr<SharedMap> of, bool xy, bool world)
      : map(std::move(of)), axes(map->reading, world ? io::Axes::world : (xy ? io::Axes::xy : io::Axes::row_col)) {}

  std::shared_ptr<SharedMap> map;
  io::Coordinates axes;
};

template <auto Convert>
nb::object places_to_map(const Coordinates& coordinates, const Pairs& places) {
  return array_of(run_over(places.shape(0), [&] {
    std::vector<decltype((coordinates.axes.*Convert)(0, 0))> converted(places.shape(0));
    for (std::size_t i = 0; i < converted.size(); ++i)
      converted[i] = (coordinates.axes.*Convert)(places(i, 0), places(i, 1));
    return converted;
  }));
}

nb::object places_from_map(const Coordinates& coordinates, const Pairs& positions) {
  return array_of(run_over(positions.shape(0), [&] {
    std::vector<grid::Position> places = places_in<grid::Position>(positions);
    for (grid::Position& place : places) {
      const grid::Cell cell{static_cast<int>(place.row), static_cast<int>(place.col)};
      const bool is_a_cell = place == grid::Position(cell);  // Only a cell has a place among rooms.
      const auto [first, second] =
          is_a_cell ? coordinates.axes.place_of(cell) : coordinates.axes.place_of_position(place);
      place = {first, second};
    }
    return places;
  }));
}

// Gives `read(options)`, which may look at the map.
auto reading_on_map(const Coordinates& coordinates, const Limits& limits, auto read) {
  const Claim claim(coordinates.map->gate, Use::searches);
  return run(limits, Work::threaded, read);
}

nb::tuple read_points(const Coordinates& coordinates, nb::handle source, bool any_angle, const Limits& limits) {
  const io::Input input = input_from(source);
  const io::Points points = reading_on_map(coordinates, limits, [&](const Options& options) {
    return (any_angle ? io::read_positions : io::read_points)(input, coordinates.axes, {}, options);
  });
  require_not_stopped(points.status);
  return nb::make_tuple(any_angle ? array_of(points.positions) : array_of(points.cells), to_python(points.diagnostics));
}

// The starts, the goals, the costs that a scenario gives, and any warnings. The first bad line throws Error.
nb::tuple read_queries(const Coordinates& coordinates, nb::handle source, bool any_angle, const Limits& limits) {
  const io::Input input = input_from(source);
  std::vector<grid::Position> starts, goals;
  std::vector<double> expected;
  std::vector<Diagnostic> warnings;
  require_not_stopped(reading_on_map(coordinates, limits, [&](const Options& options) {
    io::QueryReader reader(input, coordinates.axes,
                           {.rules = coordinates.map->reading.rules, .budgets = options, .any_angle = any_angle});
    for (auto entries = reader.next(); !entries.empty(); entries = reader.next()) {
      for (const io::QueryEntry& entry : entries) {
        if (entry.error) throw Error(*entry.error);
        warnings.insert(warnings.end(), entry.diagnostics.begin(), entry.diagnostics.end());
        starts.push_back(any_angle ? entry.start_position : entry.start);
        goals.push_back(any_angle ? entry.goal_position : entry.goal);
        expected.push_back(entry.expected.value_or(std::nan("")));
      }
    }
    return reader.status();
  }));
  return nb::make_tuple(array_of(starts), array_of(goals), array_of(std::move(expected), {starts.size()}),
                        to_python(warnings));
}

}  // namespace

void bind_readers(nb::module_& module) {
  module.def("read_map", read_one_map)
      .def("read_maps", read_many_maps)
      .def("describe_reading", describe_reading)
      .def("default_ends", default_ends);
  nb::class_<Coordinates>(module, "Coordinates")
      .def(nb::init<std::shared_ptr<SharedMap>, bool, bool>())
      .def("cells_at", places_to_map<&io::Coordinates::cell_at>)
      .def("positions_at", places_to_map<&io::Coordinates::position_at>)
      .def("places_of", places_from_map)
      .def("unit", [](const Coordinates& coordinates) { return coordinates.axes.distance_from_map(1); })
      .def("distance_to_map",
           [](const Coordinates& coordinates, double distance) { return coordinates.axes.distance_to_map(distance); })
      .def("read_points", read_points)
      .def("read_queries", read_queries);
}

}  // namespace fewest::python
