// A problem is announced as its rows, its columns, the board's tiles and the goal's. An empty message dismisses.
#include "cli/ranks.hpp"

#include <cassert>

#include "cli/input/board_input.hpp"
#include "cli/terminal/task.hpp"

namespace fewest::cli {

using platform::Words;

ExitCode lead(const Command& command, const Arguments& arguments, Console& console) {
  Words dismissal;
  try {
    const ExitCode code = command(arguments, console);
    console.ranks.broadcast(dismissal);
    return code;
  } catch (...) {
    console.ranks.broadcast(dismissal);
    throw;
  }
}

ExitCode follow(const Arguments& arguments, Console& console) {
  SharedWork work(arguments, console.ranks);
  const Task task(arguments, console);
  const Options options = task.for_a_search();
  for (;;) {
    Words problem;
    console.ranks.broadcast(problem);
    if (problem.empty()) return success;
    const tiles::Shape shape{static_cast<int>(problem[0]), static_cast<int>(problem[1])};
    assert(std::ssize(problem) == 2 + 2 * shape.cells());
    const auto board_begin = problem.begin() + 2;
    const auto goal_begin = board_begin + shape.cells();
    const tiles::Board board(shape, {board_begin, goal_begin});
    const tiles::Board goal(shape, {goal_begin, problem.end()});
    try {
      if (arguments.command == "census") work.count(goal, options, {});
      if (arguments.command == "puzzle") work.solve(board, goal, options);
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): rank 0 has it too, and reports it.
    }
  }
}

void SharedWork::announce(const tiles::Board& board, const tiles::Board& goal) {
  if (ranks_.size() == 1 || ranks_.rank() > 0) return;
  assert(board.shape() == goal.shape());
  Words problem{static_cast<std::uint64_t>(goal.shape().rows), static_cast<std::uint64_t>(goal.shape().cols)};
  for (const auto& tiles : {board.tiles(), goal.tiles()}) problem.insert(problem.end(), tiles.begin(), tiles.end());
  ranks_.broadcast(problem);
}

tiles::Solution SharedWork::solve(const tiles::Board& board, const tiles::Board& goal, const Options& options) {
  const std::pair shape{goal.shape().rows, goal.shape().cols};
  if (!solvers_.contains(shape))
    solvers_.emplace(shape, detail::distributed_solver(ranks_, goal, solver_settings(arguments_)));
  tiles::Solver& solver = solvers_.at(shape);
  if (arguments_.quick) return solver.solve_quickly(board, options);
  if (arguments_.method == Method{}) announce(board, goal);  // Only the tuned search is shared.
  return arguments_.all ? solver.solve_all(board, options) : solver.solve(board, options);
}

tiles::Census SharedWork::count(const tiles::Board& goal, const Options& options,
                                const std::function<void(int, std::uint64_t)>& on_depth) {
  announce(goal, goal);
  tiles::CensusSettings settings{.metric = arguments_.metric,
                                 .depth = arguments_.depth,
                                 .checkpoint = arguments_.checkpoint,
                                 .on_depth = on_depth};
  settings.checkpoint_every = arguments_.checkpoint_every.value_or(settings.checkpoint_every);
  return detail::distributed_census(ranks_, goal, settings, options);
}

}  // namespace fewest::cli
