// The index that --index names.
#pragma once

#include <fewest/grid/any_angle.hpp>
#include <fewest/grid/router.hpp>

#include "cli/arguments/arguments.hpp"
#include "cli/terminal/console.hpp"

namespace fewest::cli {

// Throws Error if another flag leaves the index no use. Call it before any work.
void check_index_flag(const Arguments& arguments);

// Gives the router the index, if one is named and it fits in memory. Returns the seconds that this took, which are
// set-up for the first record. Throws Error if the file is not an index for this map and these rules.
template <class Router>
double use_saved_index(Router& router, const Arguments& arguments, Console& console);

}  // namespace fewest::cli
