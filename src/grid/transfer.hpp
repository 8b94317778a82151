// How a snapshot holds the plain values that maps, fields and readings share.
#pragma once

#include <fewest/grid/map.hpp>

#include "support/archive.hpp"

namespace fewest::support {

inline constexpr int snapshot_version = 1;

void transfer(auto& archive, grid::Cell& cell) { archive(cell.row, cell.col); }

}  // namespace fewest::support
