// Takes a text apart into a maze's rows, and the titles and numbers above and below them.
#pragma once

#include <cstddef>

#include "io/map_reader.hpp"
#include "io/text/row_profile.hpp"

namespace fewest::io {

struct Margins {
  HeaderNumbers above{};
  HeaderNumbers below{};
  std::size_t header_line = 0;       // The first with numbers, or else the first row's.
  std::size_t stray_empty_line = 0;  // The first empty line amid the rows, if only a few are.
};

struct MarginSplit {
  TextLines rows;
  Margins margins{};
};

// If every line seems to be margin, all are taken as rows.
MarginSplit split_off_margins(const Source& source, TextLines lines);

}  // namespace fewest::io
