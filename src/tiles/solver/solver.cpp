// The public Solver. It checks a board, and passes it to the tuned solver or to the generic engine.
#include <fmt/core.h>

#include <utility>

#include <fewest/tiles/solver.hpp>

#include "support/resolve_method.hpp"
#include "tiles/diagnostics.hpp"
#include "tiles/generic/generic_solver.hpp"
#include "tiles/generic/space.hpp"
#include "tiles/parity.hpp"
#include "tiles/solver/solve_call.hpp"

namespace fewest::tiles {
namespace {

Method resolved(Method chosen, bool is_observed) {
  constexpr bool moves_cost_the_same = true;
  return support::resolve(chosen, moves_cost_the_same, is_observed);
}

void require_method_serves(Method chosen, const PartialGoal& goal) {
  if (chosen.algorithm == Algorithm::bidirectional && !goal.is_whole()) {
    throw Error(ErrorCode::unsupported, "a bidirectional search needs one board as its goal, not a partial one",
                {{.option = "algorithm", .leave_out = true}});
  }
  if (chosen.algorithm == Algorithm::jps) {
    throw Error(ErrorCode::unsupported, "jps searches grid maps, not sliding puzzles",
                {{.option = "algorithm", .leave_out = true}});
  }
  if (resolved(chosen, false).visited == VisitedSet::ranked && goal.shape().cells() > max_ranked_cells) {
    throw Error(ErrorCode::too_large,
                fmt::format("a ranked visited set serves boards of at most {} cells", max_ranked_cells),
                {{"visited", "hashed"}});
  }
}

[[noreturn]] void refuse_aim(Aim aim, Method chosen) {
  std::vector<Remedy> remedies;
  if (chosen.algorithm != Algorithm::automatic) remedies.push_back({.option = "algorithm", .leave_out = true});
  if (chosen.visited != VisitedSet::automatic) remedies.push_back({.option = "visited", .leave_out = true});
  remedies.push_back({.option = aim == Aim::all ? "all" : "quick", .leave_out = true});
  const std::string cause =
      fmt::format("{} has its own method{}", aim == Aim::all ? "listing every solution" : "a quick solution",
                  chosen == Method{} ? ", whose steps cannot be shown" : "");
  throw Error(ErrorCode::unsupported, cause, std::move(remedies));
}

}  // namespace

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
  Impl(const PartialGoal& goal, const Settings& settings) : state(goal, settings), chosen(settings.method) {
    require_method_serves(chosen, goal);
  }

  [[nodiscard]] Method method() const { return resolved(chosen, static_cast<bool>(observer)); }

  Solution solve(const Board& board, Aim aim, const Options& options) {
    const PartialGoal& goal = state.frame.goal();
    const bool is_generic = support::is_generic(method());
    if (is_generic && aim != Aim::one) refuse_aim(aim, chosen);
    require_same_shape(board, goal);

    Solution solution;
    if (std::optional<std::string> reason = why_unsolvable(board, goal)) {
      solution = {.algorithm = "parity", .diagnostics = {{ErrorCode::no_answer, *std::move(reason)}}};
    } else if (is_generic) {
      solution = solve_generically(board, goal, state.frame.puzzle().metric, method(), observer, options);
    } else {
      solution = solve_tuned(state, board, aim, options);
    }
    fill_notes(solution);
    return solution;
  }

  SolverState state;
  Method chosen;
  EventObserver<Board> observer;
};

Solver::Solver(const Board& goal, const Settings& settings) : Solver(PartialGoal(goal), settings) {}
Solver::Solver(const PartialGoal& goal, const Settings& settings) : impl_(std::make_unique<Impl>(goal, settings)) {}
Solver::Solver(Shape shape, const Settings& settings) : Solver(Board(shape), settings) {}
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

namespace fewest::detail {

tiles::Solver distributed_solver(platform::Communicator& ranks, const tiles::PartialGoal& goal,
                                 const tiles::Settings& settings) {
  tiles::Solver solver(goal, settings);
  solver.impl_->state.ranks = &ranks;
  return solver;
}

}  // namespace fewest::detail
