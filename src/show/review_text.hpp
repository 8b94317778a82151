// The verdict on someone's moves, as text and as JSON.
#pragma once

#include "show/output.hpp"
#include "show/record.hpp"
#include "tiles/review.hpp"

namespace fewest::show {

void add_review(Record& record, const tiles::Review& review);
void print_summary(Output& out, const tiles::Review& review);

}  // namespace fewest::show
