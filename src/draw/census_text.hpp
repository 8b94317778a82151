// A census as text, as JSON and as a chart.
#pragma once

#include <fewest/tiles/census.hpp>

#include "draw/output.hpp"
#include "draw/pictures/chart.hpp"
#include "draw/record.hpp"

namespace fewest::show {

void add_census(Record& record, const tiles::Census& census);
void print_depth(Output& out, int depth, std::uint64_t count);
void print_summary(Output& out, const tiles::Census& census, const Style& style);  // What follows the depths.
Chart chart_of(const tiles::Census& census, tiles::Shape shape);

}  // namespace fewest::show
