// The numbers round a maze, as contest judges and course files have them: perhaps a count of cases,
// then the size, and then perhaps the start and the goal.
#pragma once

#include "io/text/margins.hpp"

namespace fewest::io {

// Checks the size that the numbers give against the map that was read, and takes any ends from them.
void apply_size_header(const Source& source, const Margins& margins, grid::Reading& reading);

}  // namespace fewest::io
