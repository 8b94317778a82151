// There is one function for each command: it parses, calls the library and prints. Each returns the exit code, or
// throws.
#pragma once

#include "cli/arguments/arguments.hpp"
#include "cli/puzzle_work.hpp"
#include "cli/terminal/console.hpp"

namespace fewest::cli {

ExitCode maze(const Arguments& arguments, Console& console);
ExitCode routes(const Arguments& arguments, Console& console);
ExitCode matrix(const Arguments& arguments, Console& console);
ExitCode prepare(const Arguments& arguments, Console& console);
ExitCode generate(const Arguments& arguments, Console& console);
ExitCode field(const Arguments& arguments, Console& console);
ExitCode puzzle(const Arguments& arguments, Console& console, PuzzleWork& work);
ExitCode check(const Arguments& arguments, Console& console);
ExitCode compare(const Arguments& arguments, Console& console);
ExitCode census(const Arguments& arguments, Console& console, PuzzleWork& work);
ExitCode tables(const Arguments& arguments, Console& console);

}  // namespace fewest::cli
