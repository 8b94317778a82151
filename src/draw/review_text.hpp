// The verdict on someone's moves, as text and as JSON.
#pragma once

#include "draw/output.hpp"
#include "draw/record.hpp"
#include "tiles/review.hpp"

namespace fewest::show {

void add_review(Record& record, const tiles::Review& review);
void print_summary(Output& out, const tiles::Review& review);

}  // namespace fewest::show
