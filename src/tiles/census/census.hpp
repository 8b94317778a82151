#pragma once

#include <fewest/tiles/census.hpp>

#include "platform/communicator.hpp"

namespace fewest::tiles {

// census(), by every member of a team. The budgets are each member's.
Census census(const Board& goal, const CensusSettings& settings, const Options& options, platform::Communicator& team);

}  // namespace fewest::tiles
