// What --any-angle does not go with.
#pragma once

#include "cli/arguments/arguments.hpp"
#include "cli/terminal/console.hpp"

namespace fewest::cli {

// Throws Error for a flag that needs steps, and warns of one that would only be passed over. Call it before any work.
void check_any_angle_flag(const Arguments& arguments, Console& console);

}  // namespace fewest::cli
