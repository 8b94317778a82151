// The ends of any-angle routes: where they are on the lattice, and which regions they touch.
#pragma once

#include <span>
#include <vector>

#include "grid/any_angle/lattice.hpp"
#include "grid/regions/regions.hpp"

namespace fewest::grid {

// Both throw Error, calling the end by `role`, if it is outside the map. The second does so if there is none, too.
Spot spot_at(const Layout& map, Position position, const char* role);
void find_spots(const Layout& map, std::span<const Position> ends, const char* role, std::vector<Spot>& spots);

// A route joins just the cells that straight steps do, so these take regions without diagonals. An end where two
// blocked cells meet may touch two regions.
std::vector<Cell> open_cells_touching(const BitGrid& open, std::span<const Spot> ends);
bool may_join(const Regions& regions, const BitGrid& open, std::span<const Spot> starts, std::span<const Spot> goals);

// The centre of every cell in the starts' regions that is nearest to a goal, sorted. Empty if the meter stopped.
std::vector<Spot> nearest_reachable_centres(const Regions& regions, const BitGrid& open, std::span<const Spot> starts,
                                            std::span<const Spot> goals, Meter& meter);

}  // namespace fewest::grid
