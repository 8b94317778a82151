#include <fmt/core.h>

#include <utility>

#include <fewest/tiles/solver.hpp>

#include "support/run_method.hpp"
#include "tiles/plain.hpp"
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

struct Solver::Impl {
  Impl(const Board& goal_board, const Settings& chosen, platform::Communicator& ranks)
      : goal(goal_board), settings(chosen), core(goal_board, chosen, ranks) {
    if (settings.method.algorithm == Algorithm::jps) {
      throw Error(ErrorCode::unsupported, "jps searches grid maps, not sliding puzzles",
                  {{.option = "algorithm", .leave_out = true}});
    }
    if (method().visited == VisitedSet::ranked && goal.shape().cells() > max_ranked_cells) {
      throw Error(ErrorCode::too_large,
                  fmt::format("a ranked visited set serves boards of at most {} cells", max_ranked_cells),
                  {{"visited", "hashed"}});
    }
  }

  [[nodiscard]] Method method() const { return support::resolve(settings.method, true, static_cast<bool>(observer)); }

  Solution solve(const Board& board, Aim aim, const Options& options) {
    const bool is_generic = support::is_generic(method());
    if (is_generic && aim != Aim::one) {
      std::vector<Remedy> remedies;
      if (settings.method.algorithm != Algorithm::automatic)
        remedies.push_back({.option = "algorithm", .leave_out = true});
      if (settings.method.visited != VisitedSet::automatic)
        remedies.push_back({.option = "visited", .leave_out = true});
      remedies.push_back({.option = aim == Aim::all ? "all" : "quick", .leave_out = true});
      throw Error(ErrorCode::unsupported,
                  fmt::format("{} has its own method", aim == Aim::all ? "listing every solution" : "a quick solution"),
                  remedies);
    }
    Solution solution = is_generic ? solve_plainly(board, goal, method(), options, observer, settings.metric)
                                   : core.solve(board, aim, options);
    for (const std::string& note : solution.notes)
      solution.diagnostics.push_back(
          {solution.status == Status::unreachable ? ErrorCode::no_answer : ErrorCode::damaged, note});
    return solution;
  }

  Board goal;
  Settings settings;
  SolverCore core;
  EventObserver<Board> observer;
};

Solver::Solver(Shape shape, const Settings& settings) : Solver(Board(shape), settings) {}
Solver::Solver(const Board& goal, const Settings& settings)
    : impl_(std::make_unique<Impl>(goal, settings, platform::Communicator::alone())) {}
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

void Solver::observe(EventObserver<Board> observer) { impl_->observer = std::move(observer); }

Method Solver::method() const { return impl_->method(); }

}  // namespace fewest::tiles

fewest::tiles::Solver fewest::detail::distributed_solver(platform::Communicator& ranks, const tiles::Board& goal,
                                                         const tiles::Settings& settings) {
  tiles::Solver solver(goal, settings);
  solver.impl_ = std::make_unique<tiles::Solver::Impl>(goal, settings, ranks);
  return solver;
}
