#pragma once

#include <memory>

#include <fewest/draw.hpp>

#include "core/shared.hpp"

namespace fewest::python {

// Its status, a tuple for each trial, and its figure. `map` is null for a puzzle.
nb::tuple describe_comparison(draw::Comparison comparison, const std::shared_ptr<SharedMap>& map);

}  // namespace fewest::python
