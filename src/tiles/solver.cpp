#include <utility>

#include <fewest/tiles/solver.hpp>

#include "tiles/attempt.hpp"
#include "tiles/parity.hpp"

namespace fewest::tiles {

std::vector<Board> Solution::boards() const {
  if (!start) return {};
  std::vector<Board> all{*start};
  for (const char move : moves) {
    all.push_back(all.back());
    all.back().slide(move);
  }
  return all;
}

class Solver::Impl {
 public:
  Impl(const Board& goal, const Settings& settings)
      : goal_(goal), frame_(goal, settings.metric), ladder_(frame_.puzzle(), TableCache(settings.cache)) {}

  Solution solve(const Board& board, const Options& options, auto go) {
    require_same_shape(board, goal_);
    if (auto reason = why_unsolvable(board, goal_)) return {.algorithm = "parity", .notes = {*std::move(reason)}};
    return go(Attempt(frame_, ladder_, board, options));
  }

 private:
  Board goal_;
  Frame frame_;
  Ladder ladder_;
};

Solver::Solver(Shape shape, const Settings& settings) : Solver(Board(shape), settings) {}
Solver::Solver(const Board& goal, const Settings& settings) : impl_(std::make_unique<Impl>(goal, settings)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Board& board, const Options& options) {
  return impl_->solve(board, options, [](Attempt attempt) { return attempt.prove(Wanted::any); });
}

Solution Solver::solve_all(const Board& board, const Options& options) {
  return impl_->solve(board, options, [](Attempt attempt) { return attempt.prove(Wanted::all); });
}

Solution Solver::solve_quickly(const Board& board, const Options& options) {
  return impl_->solve(board, options, [](Attempt attempt) { return attempt.hurry(); });
}

}  // namespace fewest::tiles
