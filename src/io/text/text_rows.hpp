// The rows of a drawing or a table, with nothing round them.
#pragma once

#include "io/map_reader.hpp"

namespace fewest::io {

grid::Reading read_text_rows(const Source& source, TextLines rows, const grid::ReadOptions& options);

}  // namespace fewest::io
