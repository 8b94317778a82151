#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/arguments/arguments.hpp"
#include "cli/terminal/console.hpp"

namespace fewest::cli {

using Command = std::function<ExitCode(const Arguments&, Console&)>;

// Parses a command line, runs `command` with it, and turns any exception into a message and an exit code.
ExitCode run(const std::vector<std::string>& words, const Command& command,
             platform::Communicator& ranks = platform::Communicator::alone());

}  // namespace fewest::cli
