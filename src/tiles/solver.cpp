#include <fewest/tiles/solver.hpp>

#include "tiles/solver_core.hpp"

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

struct Solver::Impl : SolverCore {
  using SolverCore::SolverCore;
};

Solver::Solver(Shape shape, const Settings& settings) : Solver(Board(shape), settings) {}
Solver::Solver(const Board& goal, const Settings& settings) : impl_(std::make_unique<Impl>(goal, settings)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Board& board, const Options& options) { return impl_->solve(board, Aim::one, options); }

Solution Solver::solve_all(const Board& board, const Options& options) {
  return impl_->solve(board, Aim::all, options);
}

Solution Solver::solve_quickly(const Board& board, const Options& options) {
  return impl_->solve(board, Aim::quick, options);
}

}  // namespace fewest::tiles
