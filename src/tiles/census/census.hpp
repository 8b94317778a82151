#pragma once

#include <fewest/tiles/census.hpp>

#include "support/team.hpp"

namespace fewest::tiles {

// census(), by every member of a team. The budgets are each member's.
Census census(const Board& goal, const CensusSettings& settings, const Options& options, support::Team& team);

}  // namespace fewest::tiles
