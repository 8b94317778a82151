// fewest-mpi. Rank 0 runs the command as fewest would, and tells the others each problem as it comes.
#include <algorithm>
#include <stdexcept>
#include <thread>

#include <fewest/search/error.hpp>
#include <fewest/system.hpp>

#include "cli/commands/commands.hpp"
#include "cli/run.hpp"
#include "mpi/mpi_communicator.hpp"
#include "mpi/shared_work.hpp"
#include "support/words.hpp"

int main(int argc, char** argv) {
  using namespace fewest;
  cluster::MpiCommunicator ranks(argc, argv);
  // The ranks on one machine share its cores and its memory. One that is bound to fewer cores has only those.
  const unsigned sharers = ranks.ranks_on_this_machine();
  const unsigned cores = std::clamp(std::thread::hardware_concurrency() / sharers, 1U, default_threads());
  const std::size_t memory = default_max_memory() / sharers;

  bool reports_traffic = false;
  const auto command = [&](cli::Arguments arguments, cli::Console& console) {
    if (!ranks.allows_threads())
      throw std::runtime_error("this MPI library does not allow threads: fewest-mpi needs MPI_THREAD_FUNNELED");
    const bool is_census = arguments.command == "census";
    if (!is_census && arguments.command != "puzzle") {
      throw Error(ErrorCode::unsupported,
                  fmt::format("fewest-mpi has only census and puzzle: for {}, run fewest", arguments.command));
    }
    if (arguments.threads == 0) arguments.threads = cores;
    if (!arguments.max_memory) arguments.max_memory = memory;
    cluster::SharedWork work(ranks);
    if (ranks.rank() > 0) return work.follow(arguments, console);
    const cli::ExitCode code =
        work.lead([&] { return (is_census ? cli::census : cli::puzzle)(arguments, console, work); });
    reports_traffic = is_census && !arguments.json;
    return code;
  };
  const int code = cli::run({argv + 1, argv + argc}, command, ranks);

  const auto bytes_sent = static_cast<double>(ranks.sum_of(ranks.bytes_sent()));
  if (reports_traffic) {
    cli::Console(false, ranks)
        .note(fmt::format("{} exchanged {}", support::counted(ranks.size(), "rank"), support::in_bytes(bytes_sent)));
  }
  return ranks.rank() == 0 ? code : 0;
}
