// A census as text and as JSON.
#pragma once

#include <cstdint>

#include <fewest/tiles/census.hpp>

#include "cli/print/record.hpp"
#include "cli/terminal/output.hpp"

namespace fewest::cli {

void add_census(Record& record, const tiles::Census& census);
void print_depth(Output& out, int depth, std::uint64_t count);
void print_summary(Output& out, const tiles::Census& census);  // What follows the depths.

}  // namespace fewest::cli
