// How rank 0, which alone reads the input and prints, keeps the other ranks of fewest-mpi on the same problem.
// In fewest itself there are no others.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <utility>

#include <fewest/tiles.hpp>

#include "cli/run.hpp"

namespace fewest::cli {

// On rank 0: runs a command, and then dismisses the others.
ExitCode lead(const Command& command, const Arguments& arguments, Console& console);

// On the others: takes part in each problem that is announced, until they are dismissed.
ExitCode follow(const Arguments& arguments, Console& console);

// The work that the ranks share. On rank 0, each call first announces its problem.
class SharedWork {
 public:
  SharedWork(const Arguments& arguments, platform::Communicator& ranks) : arguments_(arguments), ranks_(ranks) {}

  tiles::Solution solve(const tiles::Board& board, const tiles::Board& goal, const Options& options);
  tiles::Census count(const tiles::Board& goal, const Options& options,
                      const std::function<void(int, std::uint64_t)>& on_depth);

 private:
  void announce(const tiles::Board& board, const tiles::Board& goal);

  const Arguments& arguments_;
  platform::Communicator& ranks_;
  std::map<std::pair<int, int>, tiles::Solver> solvers_;  // By rows and columns: a shape has one goal in a run.
};

}  // namespace fewest::cli
