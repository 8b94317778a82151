// One call of a Solver on a solvable board: IDA* raises the lower bound, and meanwhile ever wider
// beams lower the upper one, in a few hundredths of the time.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <fewest/detail/meter.hpp>
#include <fewest/tiles/solver.hpp>

#include "tiles/ladder.hpp"
#include "tiles/quick.hpp"

namespace fewest::tiles {

class Attempt {
 public:
  Attempt(const Frame& frame, Ladder& ladder, platform::Communicator& team, const Board& board, Aim aim,
          const Options& options);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  // Once, on every member of the team. Rank 0 has the answer.
  Solution run();

 private:
  void prove();
  void hurry();
  void glance();
  void iterate(Prover& prover, detail::Meter& meter);
  void pool_findings(detail::Meter& meter);
  void report(Progress progress);
  Beam widen(std::size_t width, const support::KeepGoing& keep_going = {});
  void answer();

  const Frame& frame_;
  Ladder& ladder_;
  platform::Communicator& team_;
  const Board& board_;
  Aim aim_;
  Position start_;
  const Options& given_;
  Options options_;  // The given ones, but progress comes here first.
  detail::Meter meter_{options_};
  Solution solution_;
  Hindsight hindsight_;
  std::vector<Moves> shortest_;
  std::optional<Quick> quick_;
  double next_beam_at_ = 0.25;     // Seconds.
  std::uint64_t bound_began_ = 0;  // Nodes expanded before this iteration.
  std::uint64_t generated_ = 0;    // By the team, when it last pooled.
  double foreseen_ = 0;            // Nodes in it.
};

}  // namespace fewest::tiles
