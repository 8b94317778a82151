// Maps: from arrays, to arrays, and edits.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <fewest/grid/snapshot.hpp>

#include "core/arrays.hpp"
#include "core/call.hpp"
#include "core/records.hpp"
#include "core/shared.hpp"
#include "support/choices.hpp"

namespace fewest::python {
namespace {

using grid::Cell;
using grid::Map;

// What an edit sets, or an array shows.
enum class Layer : std::uint8_t { open, weight, kind };

std::size_t cells_in(int rows, int cols) { return static_cast<std::size_t>(rows) * cols; }

std::shared_ptr<SharedMap> make_shared_map(std::size_t cells, auto make) {
  return run_over(cells, [&] { return std::make_shared<SharedMap>(make()); });
}

std::shared_ptr<SharedMap> map_from_walls(const Table<const std::uint8_t>& walls) {
  return make_shared_map(walls.size(), [&] { return Map::from_walls(view_of<const std::uint8_t>(walls)); });
}

std::shared_ptr<SharedMap> map_from_weights(const Raster& weights) {
  return make_shared_map(weights.size(), [&] {
    Map map;
    with_numbers(weights, [&](auto view) { map = Map::from_weights(view); });
    return map;
  });
}

std::shared_ptr<SharedMap> generate_map(int rows, int cols, std::string_view kind, std::uint64_t seed,
                                        std::optional<double> density, const Limits& limits) {
  const grid::Recipe recipe{rows, cols, choice<grid::MapKind>(support::map_kind_names, "kind", kind), seed, density};
  Map map = run(limits, Work::plain, [&](const Options& options) { return grid::generate(recipe, options); });
  require_not_stopped(map.rows() == 0 ? Status::cancelled : Status::complete);
  return std::make_shared<SharedMap>(std::move(map));
}

void fill(Map& map, Layer layer, grid::CellRect area, double value) {
  if (layer == Layer::open) map.fill_open(area, value != 0);
  if (layer == Layer::weight) map.fill_weight(area, value);
  if (layer == Layer::kind) map.fill_kind(area, static_cast<grid::GroundKind>(value));
}

void edit_area(SharedMap& shared, Layer layer, int top, int left, int rows, int cols, double value) {
  const Claim claim(shared.gate, Use::changes);
  run_over(cells_in(rows, cols), [&] { fill(shared.reading.map, layer, {{top, left}, rows, cols}, value); });
}

void edit_cell(SharedMap& shared, Layer layer, nb::handle place, double value) {
  const Cell cell = place_from<Cell>(place);
  require_on_map(cell, shared.reading.map.rows(), shared.reading.map.cols());
  edit_area(shared, layer, cell.row, cell.col, 1, 1, value);
}

// Each edit is first tried on a map of one cell, so that if any is refused, nothing has changed.
void edit_cells(SharedMap& shared, Layer layer, const Pairs& places, const Values& given) {
  Map& map = shared.reading.map;
  const Claim claim(shared.gate, Use::changes);
  run_over(places.shape(0), [&] {
    const std::vector<Cell> cells = places_in<Cell>(places);
    if (given.size() != cells.size()) throw Error("there must be a value for each cell");
    std::vector<double> values(cells.size());
    Map trial(1, 1);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      require_on_map(cells[i], map.rows(), map.cols());
      values[i] = given(i);
      fill(trial, layer, {{}, 1, 1}, values[i]);
    }
    for (std::size_t i = 0; i < cells.size(); ++i) fill(map, layer, {cells[i], 1, 1}, values[i]);
  });
}

void set_kinds(SharedMap& shared, const Raster& kinds) {
  const Claim claim(shared.gate, Use::changes);
  run_over(kinds.size(), [&] { with_numbers(kinds, [&](auto view) { shared.reading.map.set_kinds(view); }); });
}

// A blocked cell's weight is infinite.
double value_at(const Map& map, Layer layer, Cell cell) {
  if (layer == Layer::kind) return map.kind(cell);
  if (layer == Layer::open) return map.is_open(cell) ? 1 : 0;
  return map.is_open(cell) ? map.weight(cell) : HUGE_VAL;
}

double read_cell(SharedMap& shared, Layer layer, nb::handle place) {
  const Map& map = shared.reading.map;
  const Cell cell = place_from<Cell>(place);
  require_on_map(cell, map.rows(), map.cols());
  const Claim claim(shared.gate, Use::reads);
  return value_at(map, layer, cell);
}

template <class Number>
void read_layer(SharedMap& shared, Layer layer, const Table<Number>& table) {
  const grid::ArrayView<Number> into = view_of<Number>(table);
  const Claim claim(shared.gate, Use::reads);
  run_over(table.size(), [&] {
    for (Cell cell; cell.row < into.rows(); ++cell.row)
      for (cell.col = 0; cell.col < into.cols(); ++cell.col)
        into(cell.row, cell.col) = static_cast<Number>(value_at(shared.reading.map, layer, cell));
  });
}

nb::bytes snapshot_of_map(SharedMap& shared) {
  const Map& map = shared.reading.map;
  const Claim claim(shared.gate, Use::reads);
  const std::string bytes =
      run_over(cells_in(map.rows(), map.cols()), [&] { return grid::detail::snapshot_of(shared.reading); });
  return nb::bytes(bytes.data(), bytes.size());
}

std::shared_ptr<SharedMap> map_from_snapshot(const nb::bytes& bytes) {
  const std::string_view view = view_of_bytes(bytes);
  return make_shared_map(view.size(), [&] { return grid::detail::reading_from_snapshot(view); });
}

}  // namespace

void bind_maps(nb::module_& module) {
  module.def("require_map_size", require_map_size);
  nb::enum_<Layer>(module, "Layer")
      .value("open", Layer::open)
      .value("weight", Layer::weight)
      .value("kind", Layer::kind);
  nb::class_<SharedMap>(module, "Map")
      .def_static(
          "open",
          [](int rows, int cols) { return make_shared_map(cells_in(rows, cols), [&] { return Map(rows, cols); }); })
      .def_static("from_walls", map_from_walls)
      .def_static("from_weights", map_from_weights)
      .def_static("from_snapshot", map_from_snapshot)
      .def_static("generate", generate_map)
      .def("snapshot", snapshot_of_map)
      .def("shape",
           [](const SharedMap& shared) { return std::pair(shared.reading.map.rows(), shared.reading.map.cols()); })
      .def("has_weights",
           [](SharedMap& shared) {
             const Claim claim(shared.gate, Use::reads);
             return shared.reading.map.has_weights();
           })
      .def("edit_cell", edit_cell)
      .def("edit_cells", edit_cells)
      .def("edit_area", edit_area)
      .def("set_kinds", set_kinds)
      .def("read_cell", read_cell)
      .def("read_bytes", read_layer<std::uint8_t>)
      .def("read_doubles", read_layer<double>);
}

}  // namespace fewest::python
