#include "cli/teamwork.hpp"

#include "cli/board_input.hpp"
#include "tiles/census/census.hpp"

namespace fewest::cli {

using platform::Words;

ExitCode lead(const Command& command, const Arguments& arguments, Console& console) {
  Words nothing;
  try {
    const ExitCode code = command(arguments, console);
    console.team.broadcast(nothing);
    return code;
  } catch (...) {
    console.team.broadcast(nothing);
    throw;
  }
}

ExitCode follow(const Arguments& arguments, Console& console) {
  Teamwork teamwork(arguments, console.team);
  const Task task(arguments, console);
  for (Words problem; console.team.broadcast(problem), !problem.empty();) {
    const tiles::Shape shape{static_cast<int>(problem[0]), static_cast<int>(problem[1])};
    const auto middle = problem.begin() + 2 + shape.cells();
    const tiles::Board board(shape, {problem.begin() + 2, middle});
    const tiles::Board goal(shape, {middle, problem.end()});
    try {
      if (arguments.command == "census") teamwork.count(goal, task.options, {});
      if (arguments.command == "puzzle") teamwork.solve(board, goal, task.options);
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): rank 0 has it too, and reports it.
    }
  }
  return success;
}

void Teamwork::announce(const tiles::Board& board, const tiles::Board& goal) {
  if (team_.size() == 1 || team_.rank() > 0) return;
  Words problem{static_cast<std::uint64_t>(goal.shape().rows), static_cast<std::uint64_t>(goal.shape().cols)};
  for (const auto& tiles : {board.tiles(), goal.tiles()}) problem.insert(problem.end(), tiles.begin(), tiles.end());
  team_.broadcast(problem);
}

tiles::Solution Teamwork::solve(const tiles::Board& board, const tiles::Board& goal, const Options& options) {
  if (!arguments_.quick) announce(board, goal);
  const std::pair shape{goal.shape().rows, goal.shape().cols};
  tiles::SolverCore& solver = solvers_.try_emplace(shape, goal, solver_settings(arguments_), team_).first->second;
  return solver.solve(board,
                      arguments_.all     ? tiles::Aim::all
                      : arguments_.quick ? tiles::Aim::quick
                                         : tiles::Aim::one,
                      options);
}

tiles::Census Teamwork::count(const tiles::Board& goal, const Options& options,
                              const std::function<void(int, std::uint64_t)>& on_depth) {
  announce(goal, goal);
  tiles::CensusSettings settings{.metric = arguments_.metric,
                                 .depth = arguments_.depth,
                                 .checkpoint = arguments_.checkpoint,
                                 .on_depth = on_depth};
  settings.checkpoint_every = arguments_.checkpoint_every.value_or(settings.checkpoint_every);
  return tiles::census(goal, settings, options, team_);
}

}  // namespace fewest::cli
