// The library's plain values as those of fewest/_records.py, its errors as exceptions, and words as its choices.
#pragma once

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <span>
#include <string>
#include <string_view>

#include <fewest/search/error.hpp>
#include <fewest/search/method.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

#include "core/interpreter.hpp"
#include "support/choices.hpp"

namespace fewest::python {

// Finds the Python classes, and has each Error raised as fewest.Error.
void use_records();

nb::object to_python(std::string_view text);  // Bytes that are not UTF-8 are kept as in os.fsdecode().
nb::object to_python(Status status);
nb::object to_python(const Stats& stats);
nb::object to_python(const Progress& progress);
nb::object to_python(const Diagnostic& diagnostic);
nb::object to_python(std::span<const Diagnostic> diagnostics);  // A tuple.
nb::object to_python(EventKind kind, const event::Visit<nb::handle>& visit);

Status status_from(nb::handle name);
Stats stats_from(nb::handle stats);

// Raises fewest.Stopped if the status is that of a budget or a cancel.
void require_not_stopped(Status status);

// The place of `word` among the names. Throws Error, naming the option, if it is none of them.
using support::choice;

inline Method method_named(std::string_view algorithm, std::string_view visited) {
  return {choice<Algorithm>(support::algorithm_names, "algorithm", algorithm),
          choice<VisitedSet>(support::visited_names, "visited", visited)};
}

}  // namespace fewest::python
