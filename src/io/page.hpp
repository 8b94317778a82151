// A text file taken apart: the maze's rows, and the titles and numbers above and below them.
#pragma once

#include <cstdint>
#include <vector>

#include <fewest/grid/read.hpp>

#include "io/text.hpp"

namespace fewest::io {

struct Page {
  Lines rows;
  std::vector<std::int64_t> above, below;  // The numbers of a header, and of a footer.
  std::size_t header_line = 0;
  std::size_t first_gap = 0;  // An empty line amid the rows, if there is just one such place.
};

Page page_of(const Source& source, Lines lines);

// Checks the size that a header gives, and takes any ends from it.
void apply_header(const Source& source, const Page& page, grid::Reading& reading);

}  // namespace fewest::io
