#include <algorithm>

#include <fewest/draw/puzzles.hpp>

#include "draw/traces/trace.hpp"

namespace fewest::draw {

std::optional<RecordedSolution> record_small_search(const Puzzle& puzzle, const Options& options) {
  // An expansion reaches about two new boards, so a longer search would be cut short anyway.
  Options budgets = options;
  budgets.max_nodes = std::min<std::uint64_t>(options.max_nodes, Trace::most_tiles / 2 / puzzle.board.tiles().size());
  for (const Algorithm algorithm : {Algorithm::bfs, Algorithm::astar}) {
    const Method method{algorithm};
    const Recording recording(puzzle.board.shape(), method);
    tiles::Solver solver(puzzle.goal, {.metric = puzzle.metric, .method = method});
    solver.observe(recording);
    tiles::Solution solution = solver.solve(puzzle.board, budgets);
    if (solution && !recording.is_cut()) return RecordedSolution{std::move(solution), recording};
  }
  return std::nullopt;
}

}  // namespace fewest::draw
