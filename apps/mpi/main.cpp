// fewest-mpi. Rank 0 runs the command as fewest would, and tells the others each problem as it comes.
#include <algorithm>
#include <thread>

#include <fewest/search/error.hpp>

#include "cli/commands.hpp"
#include "cli/teamwork.hpp"
#include "mpi/mpi_communicator.hpp"
#include "platform/memory.hpp"
#include "platform/threads.hpp"
#include "support/words.hpp"

int main(int argc, char** argv) {
  using namespace fewest;
  cluster::MpiCommunicator team(argc, argv);
  // Ranks on one machine share its cores and its memory.
  const unsigned here = team.ranks_on_this_machine();
  const unsigned cores = std::clamp(std::thread::hardware_concurrency() / here, 1U, platform::available_cores());
  const std::size_t memory = platform::available_memory() / 10 * 9 / here;

  bool summarises = false;
  const auto command = [&](cli::Arguments arguments, cli::Console& console) {
    if (arguments.command != "census" && arguments.command != "puzzle")
      throw Error(fmt::format("fewest-mpi has only census and puzzle: for {}, run fewest", arguments.command));
    if (arguments.threads == 0) arguments.threads = cores;
    if (!arguments.max_memory) arguments.max_memory = memory;
    const cli::Command work = arguments.command == "census" ? cli::census : cli::puzzle;
    if (team.rank() > 0) return cli::follow(arguments, console);
    const cli::ExitCode code = cli::lead(work, arguments, console);
    summarises = arguments.command == "census" && !arguments.json;
    return code;
  };
  const int code = cli::run({argv + 1, argv + argc}, command, team);
  const auto sent = static_cast<double>(team.sum_of(team.bytes_sent()));
  if (summarises)
    fmt::print(stderr, "fewest: {} exchanged {}\n", support::counted(team.size(), "rank"), support::in_bytes(sent));
  return team.rank() == 0 ? code : 0;
}
