#pragma once

#include <span>
#include <vector>

#include "grid/regions/regions.hpp"

namespace fewest::grid {

// Every cell of the starts' regions that is nearest to a goal in a straight line. Empty if the meter
// stopped. It reads each row at most once, however many goals there are.
std::vector<Cell> nearest_reachable(const Regions& regions, std::span<const Cell> starts, std::span<const Cell> goals,
                                    Meter& meter);

}  // namespace fewest::grid
