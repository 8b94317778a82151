// What a router gives: routes, fields and indexes.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <cmath>
#include <filesystem>
#include <set>
#include <string>
#include <type_traits>

#include <fewest/grid/snapshot.hpp>

#include "core/arrays.hpp"
#include "core/call.hpp"
#include "core/records.hpp"
#include "core/shared.hpp"

namespace fewest::python {
namespace {

using grid::Cell;

// A route only points to its algorithm's name. The GIL guards the set.
std::string_view lasting(const std::string& name) {
  static auto* const names = new std::set<std::string>;
  return *names->insert(name).first;
}

template <class Route>
nb::class_<Route> bind_route(nb::module_& module, const char* name) {
  using Place = typename decltype(Route::waypoints)::value_type;
  const auto restore = [](const Pairs& waypoints, bool nearest, bool snapped, nb::handle status, double cost,
                          bool optimal, nb::handle stats, const std::string& algorithm) {
    return Route{status_from(status),         cost,    optimal, stats_from(stats), lasting(algorithm),
                 places_in<Place>(waypoints), nearest, snapped};
  };
  return nb::class_<Route>(module, name)
      .def_static("restore", restore)
      .def("is_found", [](const Route& route) { return static_cast<bool>(route); })
      .def("status", [](const Route& route) { return to_python(route.status); })
      .def("cost", [](const Route& route) { return route ? route.cost : HUGE_VAL; })
      .def("stats", [](const Route& route) { return to_python(route.stats); })
      .def("waypoints", [](const Route& route) { return array_of(route.waypoints); })
      .def_ro("optimal", &Route::optimal)
      .def_ro("algorithm", &Route::algorithm)
      .def_ro("nearest", &Route::nearest)
      .def_ro("snapped", &Route::snapped);
}

// Gives `read(field)`, once no repair is running.
auto reading_field(SharedField& shared, auto read) {
  const Claim claim(shared.gate, Use::reads);
  return read(shared.field);
}

// The same for a field whose cells are wanted. One that a budget stopped would seem to reach none.
auto reading_cells(SharedField& shared, auto read) {
  return reading_field(shared, [&](const grid::Field& field) {
    require_not_stopped(field.status);
    return read(field);
  });
}

// Gives `read(field, cell)`.
auto reading_field_at(SharedField& shared, nb::handle place, auto read) {
  const Cell cell = place_from<Cell>(place);
  return reading_cells(shared, [&](const grid::Field& field) {
    require_on_map(cell, field.rows(), field.cols());
    return read(field, cell);
  });
}

std::optional<std::size_t> source_of(SharedField& shared, nb::handle place) {
  return reading_field_at(shared, place, [](const grid::Field& field, Cell cell) { return field.source(cell); });
}

void copy_distances(SharedField& shared, const Table<double>& into) {
  reading_cells(shared, [&](const grid::Field& field) {
    run_over(into.size(), [&] { field.copy_distances(view_of<double>(into)); });
  });
}

template <class Number, auto Copy>
void copy_codes(SharedField& shared, const Table<Number>& into, const Limits& limits) {
  require_not_stopped(reading_cells(shared, [&](const grid::Field& field) {
    return run(limits, Work::plain,
               [&](const Options& options) { return (field.*Copy)(view_of<Number>(into), options); });
  }));
}

template <auto Member>
nb::object member_of_field(SharedField& shared) {
  return to_python(reading_field(shared, [](const grid::Field& field) { return field.*Member; }));
}

std::pair<int, int> shape_of_field(SharedField& shared) {
  return reading_field(shared, [](const grid::Field& field) { return std::pair(field.rows(), field.cols()); });
}

double distance_at(SharedField& shared, nb::handle place) {
  return reading_field_at(shared, place,
                          [](const grid::Field& field, Cell cell) { return field.at(cell).value_or(HUGE_VAL); });
}

std::optional<std::pair<int, int>> next_cell(SharedField& shared, nb::handle place) {
  const auto next =
      reading_field_at(shared, place, [](const grid::Field& field, Cell cell) { return field.next(cell); });
  return next ? std::optional(std::pair(next->row, next->col)) : std::nullopt;
}

nb::object walk_from(SharedField& shared, nb::handle place) {
  return array_of(reading_field_at(shared, place, [](const grid::Field& field, Cell first) {
    std::vector<Cell> cells;
    if (!field.at(first)) return cells;
    for (std::optional cell = first; cell; cell = field.next(*cell)) cells.push_back(*cell);
    return cells;
  }));
}

nb::bytes snapshot_of_field(SharedField& shared) {
  const std::string bytes = reading_field(shared, [](const grid::Field& field) {
    const std::size_t cells = static_cast<std::size_t>(field.rows()) * field.cols();
    return run_over(cells, [&] { return grid::detail::snapshot_of(field); });
  });
  return nb::bytes(bytes.data(), bytes.size());
}

std::shared_ptr<SharedField> field_from_snapshot(const nb::bytes& bytes) {
  const std::string_view view = view_of_bytes(bytes);
  auto shared = std::make_shared<SharedField>();
  shared->field = run_over(view.size(), [&] { return grid::detail::field_from_snapshot(view); });
  return shared;
}

grid::Index load_index(const std::filesystem::path& path, const Limits& limits) {
  grid::Index index =
      run(limits, Work::threaded, [&](const Options& options) { return grid::Index::load(path, options); });
  require_not_stopped(index.status);
  return index;
}

void save_index(const grid::Index& index, const std::filesystem::path& path, const Limits& limits) {
  require_not_stopped(run(limits, Work::plain, [&](const Options& options) { return index.save(path, options); }));
}

}  // namespace

void bind_answers(nb::module_& module) {
  bind_route<grid::AnyAngleRoute>(module, "AnyAngleRoute");
  bind_route<grid::Route>(module, "Route").def("cells", [](const grid::Route& route) {
    return array_of(route.cells());
  });

  module.def("field_steps", [] { return array_of(grid::Field::steps); });
  nb::class_<SharedField>(module, "Field")
      .def_static("from_snapshot", field_from_snapshot)
      .def("snapshot", snapshot_of_field)
      .def("status", member_of_field<&grid::Field::status>)
      .def("algorithm", member_of_field<&grid::Field::algorithm>)
      .def("stats", member_of_field<&grid::Field::stats>)
      .def("shape", shape_of_field)
      .def("at", distance_at)
      .def("next", next_cell)
      .def("source", source_of)
      .def("walk_from", walk_from)
      .def("copy_distances", copy_distances)
      .def("copy_sources", copy_codes<std::int32_t, &grid::Field::copy_sources>)
      .def("copy_directions", copy_codes<std::int8_t, &grid::Field::copy_directions>);

  nb::class_<grid::Index>(module, "Index")
      .def_static("load", load_index)
      .def("save", save_index)
      .def("kind", &grid::Index::kind)
      .def("bytes", &grid::Index::bytes)
      .def("stats", [](const grid::Index& index) { return to_python(index.stats); });
}

}  // namespace fewest::python
