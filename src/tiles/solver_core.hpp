// What a Solver holds. The command line uses it directly, so that it can be one of a team.
#pragma once

#include <fewest/tiles/solver.hpp>

#include "platform/communicator.hpp"
#include "tiles/attempt.hpp"
#include "tiles/parity.hpp"

namespace fewest::tiles {

class SolverCore {
 public:
  SolverCore(const Board& goal, const Settings& settings,
             platform::Communicator& team = platform::Communicator::alone())
      : goal_(goal), frame_(goal, settings.metric), ladder_(frame_.puzzle(), TableCache(settings.cache)), team_(team) {}

  Solution solve(const Board& board, Aim aim, const Options& options) {
    require_same_shape(board, goal_);
    if (auto reason = why_unsolvable(board, goal_)) return {.algorithm = "parity", .notes = {*std::move(reason)}};
    return Attempt(frame_, ladder_, aim == Aim::quick ? platform::Communicator::alone() : team_, board, aim, options)
        .run();
  }

 private:
  Board goal_;
  Frame frame_;
  Ladder ladder_;
  platform::Communicator& team_;
};

}  // namespace fewest::tiles
