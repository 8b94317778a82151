// A maze that is written as an array, alone or in the middle of a program.
#pragma once

#include <optional>

#include "io/map_reader.hpp"

namespace fewest::io {

// Nothing if the text is not of this kind, unless the options say that it must be.
std::optional<grid::Reading> read_array_literal(const Source& source, const grid::ReadOptions& options);

}  // namespace fewest::io
