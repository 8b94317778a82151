// The verdict on someone's moves, as text and as JSON.
#pragma once

#include <fewest/tiles/check.hpp>

#include "cli/print/record.hpp"
#include "cli/print/solution.hpp"
#include "cli/terminal/output.hpp"

namespace fewest::cli {

void add_review(Record& record, const tiles::Review& review);
void print_summary(Output& out, const tiles::Review& review, MoveStyle style);

}  // namespace fewest::cli
