#include "tiles/plain.hpp"

#include <fmt/core.h>

#include "support/run_method.hpp"
#include "tiles/parity.hpp"
#include "tiles/space.hpp"

namespace fewest::tiles {
namespace {

template <class Tiles>
Solution solve_in(const Board& board, const Board& goal, Method method, const Options& options, const Watcher& watcher,
                  Metric metric) {
  const Space<Tiles> space(goal, metric);
  const Tiles start = space.state_of(board);
  const Tiles end = space.state_of(goal);
  const auto pass_on = [&](EventKind what, const event::Visit<Tiles>& visit) {
    if (watcher)
      watcher(what, {space.board_of(visit.state), visit.id, visit.predecessor, visit.g, visit.h, visit.probes,
                     visit.backward});
  };
  support::Relay<Tiles, decltype(pass_on)> relay{start, pass_on};
  const auto result = detail::metered(options, [&](detail::Meter& meter) {
    return support::run_method(method, space, {&start, 1}, {&end, 1}, meter, relay);
  });

  Solution solution{.status = result.status,
                    .optimal = result.optimal,
                    .lower_bound = static_cast<int>(result.optimal ? result.cost : space.estimate(start)),
                    .stats = result.stats,
                    .algorithm = to_string(method.algorithm)};
  if (result) solution.start = board;
  for (std::size_t i = 1; i < result.path.size(); ++i) {
    const int from = result.path[i - 1].blank();
    const int to = result.path[i].blank();
    solution.moves.append(cell_distance(goal.shape(), from, to), move_letters[move_towards(goal.shape(), from, to)]);
  }
  solution.cost = length_in(metric, solution.moves);
  return solution;
}

}  // namespace

Solution solve_plainly(const Board& board, const Board& goal, Method method, const Options& options,
                       const Watcher& watcher, Metric metric) {
  constexpr int max_ranked_cells = Space<ListedTiles>::max_ranked_cells;
  require_same_shape(board, goal);
  if (method.algorithm == Algorithm::jps) throw Error("jps searches grid maps, not sliding puzzles");
  if (method.visited == VisitedSet::ranked && goal.shape().cells() > max_ranked_cells)
    throw Error(fmt::format("a ranked visited set serves boards of at most {} cells", max_ranked_cells));
  if (auto reason = why_unsolvable(board, goal)) return {.algorithm = "parity", .notes = {*std::move(reason)}};
  if (goal.shape().cells() <= PackedTiles::max_cells)
    return solve_in<PackedTiles>(board, goal, method, options, watcher, metric);
  return solve_in<ListedTiles>(board, goal, method, options, watcher, metric);
}

}  // namespace fewest::tiles
