#include "cli/run.hpp"

#include <algorithm>
#include <new>

#include <fewest/search/error.hpp>

#include "cli/print/outcome.hpp"
#include "cli/terminal/task.hpp"

namespace fewest::cli {
namespace {

ExitCode dispatch(const Arguments& arguments, const Command& command, Console& console) {
  if (!arguments.help.empty()) {
    console.out.write(arguments.help);
    return success;
  }
  if (arguments.command.empty()) {
    const ExitCode code = console.fail({.cause = "a command is needed"});
    console.errors.print("\n{}", overview());
    console.errors.flush();
    return code;
  }
  if (arguments.watch && !console.has_screen()) console.note("--watch shows nothing without a terminal");
  return command(arguments, console);
}

}  // namespace

ExitCode run(const std::vector<std::string>& words, const Command& command, platform::Communicator& ranks) {
  Task::catch_interrupts();
  platform::survive_failed_writes();
  // A command line that cannot be parsed gets its failure as JSON too.
  Console console(std::ranges::find(words, "--json") != words.end(), ranks);
  try {
    const ExitCode code = dispatch(parse_arguments(words), command, console);
    console.out.flush();
    return Task::was_cancelled() ? cancelled : code;
  } catch (const ReadingStopped& stop) {
    return console.fail(stop.status, fmt::format("it was not read: {}", why_not(stop.status)), stop.file);
  } catch (const std::bad_alloc&) {
    return console.fail(Status::memory_limit, "there is not enough memory");
  } catch (const Error& error) {
    return Task::was_cancelled() ? console.fail(Status::cancelled, "cancelled") : console.fail(error.diagnostic());
  } catch (const std::exception& error) {
    return Task::was_cancelled() ? console.fail(Status::cancelled, error.what()) : console.fail_of_system(error.what());
  }
}

}  // namespace fewest::cli
