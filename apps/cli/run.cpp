#include "cli/run.hpp"

#include <algorithm>
#include <new>

#include <fewest/search/error.hpp>

namespace fewest::cli {

ExitCode run(const std::vector<std::string>& words, const Command& command, platform::Communicator& team) {
  Console console(std::ranges::find(words, "--json") != words.end(), team);
  try {
    const Arguments arguments = parse_arguments(words);
    console.out.write(arguments.help);
    if (arguments.watch && !console.to_screen("")) console.note("--watch shows nothing without a terminal");
    const ExitCode code = arguments.help.empty() ? command(arguments, console) : success;
    console.out.flush();
    return Task::was_cancelled() ? cancelled : code;
  } catch (const Error& fault) {
    return console.fail(bad_input, fault.what());
  } catch (const std::bad_alloc&) {
    return console.fail(over_budget, "there is not enough memory");
  } catch (const std::exception& fault) {
    return console.fail(Task::was_cancelled() ? cancelled : system_error, fault.what());
  }
}

}  // namespace fewest::cli
