// One call of the tuned solver on a solvable board.
//
// The iterations of IDA* raise the lower bound until one of them finds a solution. Meanwhile, in a few hundredths
// of the time, ever wider beams lower the upper bound, so that a call that is stopped still has an answer.
#pragma once

#include <cstddef>
#include <cstdint>

#include <fewest/tiles/solver.hpp>

#include "platform/communicator.hpp"
#include "tiles/frame.hpp"
#include "tiles/solver/pdb_schedule.hpp"

namespace fewest::tiles {

// One shortest solution, all of them, or a short one at once.
enum class Aim : std::uint8_t { one, all, quick };

// The numbers that a call's choices hang on. Tests change them to reach each choice on a small board.
struct SolveThresholds {
  // After a smaller iteration than this, the messages between ranks would cost more than their help saves.
  std::uint64_t nodes_worth_sharing = 20'000;

  // A quick solution first probes with IDA* for this many nodes, and then runs a beam of this width.
  std::uint64_t probe_nodes = 200'000;
  std::size_t quick_beam_width = 12'000;
};

// What a Solver keeps from one call to the next.
struct SolverState {
  SolverState(const Board& goal, const Settings& settings, const ScheduleThresholds& schedule_thresholds = {})
      : frame(goal, settings.metric), schedule(frame.puzzle(), PdbCache(settings.cache), schedule_thresholds) {}

  Frame frame;
  PdbSchedule schedule;
  SolveThresholds thresholds;
  platform::Communicator* ranks = &platform::Communicator::alone();
};

// Every rank makes the call, unless the aim is quick, and rank 0 has the answer.
Solution solve_tuned(SolverState& state, const Board& board, Aim aim, const Options& options);

}  // namespace fewest::tiles
