#pragma once

#include <nanobind/stl/filesystem.h>

#include <filesystem>
#include <string>

#include <fewest/io/input.hpp>

#include "core/interpreter.hpp"

namespace fewest::python {

// Bytes are what a file would hold, and a string is a file's path.
inline io::Input input_from(nb::handle source) {
  if (!nb::isinstance<nb::bytes>(source)) return io::Input::file(nb::cast<std::filesystem::path>(source));
  return io::Input::text(std::string(view_of_bytes(nb::borrow<nb::bytes>(source))));
}

}  // namespace fewest::python
