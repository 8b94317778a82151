// How rank 0, which alone reads the input and prints, keeps the rest of its team on the same problem.
#pragma once

#include <map>

#include "cli/run.hpp"
#include "tiles/solver_core.hpp"

#include <fewest/tiles/census.hpp>

namespace fewest::cli {

// Runs a command, and then dismisses the followers.
ExitCode lead(const Command& command, const Arguments& arguments, Console& console);
ExitCode follow(const Arguments& arguments, Console& console);

// The work that a team shares. On rank 0, each call first tells the others.
class Teamwork {
 public:
  Teamwork(const Arguments& arguments, platform::Communicator& team) : arguments_(arguments), team_(team) {}

  tiles::Solution solve(const tiles::Board& board, const tiles::Board& goal, const Options& options);
  tiles::Census count(const tiles::Board& goal, const Options& options,
                      const std::function<void(int, std::uint64_t)>& on_depth);

 private:
  void announce(const tiles::Board& board, const tiles::Board& goal);

  const Arguments& arguments_;
  platform::Communicator& team_;
  std::map<std::pair<int, int>, tiles::SolverCore> solvers_;  // A shape has one goal in a run.
};

}  // namespace fewest::cli
