// The objects that several files of the binding use. Whatever refers to one shares in owning it, so Python may drop
// them in any order.
#pragma once

#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <utility>

#include <fewest/grid.hpp>

#include "core/gate.hpp"
#include "core/interpreter.hpp"

namespace fewest::python {

// A map, with whatever else its file said. Only `reading.map` ever changes, and never its size.
struct SharedMap {
  explicit SharedMap(grid::Reading read) : reading(std::move(read)) {}
  explicit SharedMap(grid::Map map) : reading{.map = std::move(map)} {}

  grid::Reading reading;
  Gate gate{"map"};
};

struct SharedField {
  grid::Field field;
  Gate gate{"field"};
};

// Each is in the file of that name.
void bind_maps(nb::module_& module);
void bind_answers(nb::module_& module);
void bind_routers(nb::module_& module);
void bind_readers(nb::module_& module);
void bind_boards(nb::module_& module);
void bind_puzzles(nb::module_& module);
void bind_figures(nb::module_& module);
void bind_searches(nb::module_& module);

}  // namespace fewest::python
