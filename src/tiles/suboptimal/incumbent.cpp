#include "tiles/suboptimal/incumbent.hpp"

#include "tiles/suboptimal/row_column_solver.hpp"

namespace fewest::tiles {

std::optional<Incumbent> Incumbent::find(const Puzzle& puzzle, const Position& start,
                                         const support::KeepGoing& keep_going) {
  RowColumnSolver solver(puzzle, start);
  if (!solver.reduce_to(max_beam_cells, keep_going)) return std::nullopt;
  Incumbent incumbent;
  incumbent.steps_to_remainder_ = solver.steps();
  incumbent.remainder_ = solver.remainder();
  incumbent.remainder_start_ = solver.remainder_position();
  solver.finish();
  incumbent.steps_ = solver.steps();
  incumbent.remainder_length_ = incumbent.length() - length_in(puzzle.metric, incumbent.steps_to_remainder_);
  return incumbent;
}

void Incumbent::improve(const Beam& beam, Stats& stats) {
  if (remainder_.shape.cols == 1) return;  // A single line has only one way.
  const std::optional<Moves> finish = beam_search(remainder_, remainder_start_, remainder_length_, beam, stats);
  if (!finish) return;
  remainder_length_ = length_in(remainder_.metric, *finish);

  // Where the two parts meet, steps that undo each other are left out.
  steps_ = steps_to_remainder_;
  auto next = finish->begin();
  for (; !steps_.empty() && next != finish->end() && steps_.back() == opposite(*next); ++next) steps_.pop_back();
  steps_.insert(steps_.end(), next, finish->end());
}

}  // namespace fewest::tiles
