// Goals that leave some cells to any tile.
#include <gtest/gtest.h>

#include <limits>

#include <fewest/search.hpp>

#include "helpers/boards.hpp"
#include "helpers/folder.hpp"
#include "tiles/solver/solve_call.hpp"

namespace fewest::test {
namespace {

using namespace tiles;

constexpr int any = PartialGoal::any;

PartialGoal any_goal(Shape shape, support::Random& random) {
  std::vector<int> tiles = any_board(shape, random).tiles();
  for (int open = 1 + random.below(shape.cells() + 1); open > 0; --open) tiles[random.below(shape.cells())] = any;
  return PartialGoal::of(shape, tiles);
}

// The boards as a state space of the plainest kind.
struct Boards {
  using State = std::vector<int>;
  Shape shape;
  Metric metric;

  void successors(const State& tiles, auto emit) const {
    for (const Board& next : neighbours(Board(shape, tiles), metric)) emit(next.tiles());
  }
};

TEST(PartialGoal, IsCheckedAndFilledIn) {
  EXPECT_EQ(PartialGoal::row({3, 3}).tiles(), (std::vector{1, 2, 3, any, any, any, any, any, any}));
  EXPECT_EQ(PartialGoal::fringe({3, 3}).tiles(), (std::vector{1, 2, 3, 4, any, any, 7, any, any}));
  EXPECT_EQ(PartialGoal::fringe({4, 5}).example(), Board({4, 5}));
  EXPECT_EQ(PartialGoal::fringe({2, 2}), Board({2, 2}));
  EXPECT_TRUE(PartialGoal::row({1, 4}).is_whole());
  EXPECT_FALSE(PartialGoal::row({2, 3}).is_met_by(Board({3, 2})));
  EXPECT_EQ(refusal_of([] { PartialGoal::of({2, 2}, {1, 1, any, any}); }).cause, "tile 1 is repeated");
  EXPECT_EQ(refusal_of([] { PartialGoal::of({2, 2}, {4, any, any, any}); }).code, ErrorCode::malformed);
  EXPECT_EQ(refusal_of([] { PartialGoal::of({2, 2}, {1, any}); }).code, ErrorCode::malformed);
  EXPECT_EQ(refusal_of([] { Solver(PartialGoal::row({3, 3}), {.method = {Algorithm::bidirectional}}); }).code,
            ErrorCode::unsupported);
}

TEST(PartialGoal, EverySolverAgreesWithAPlainSearch) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr std::array shapes{Shape{1, 5}, Shape{4, 1}, Shape{2, 2}, Shape{2, 3}, Shape{3, 2}, Shape{2, 4}};
  support::Random random(19);
  int unreachable = 0;
  for (int trial = 0; trial < 240; ++trial) {
    const Shape shape = shapes[trial % shapes.size()];
    const Metric metric = metrics[random.below(2)];
    const PartialGoal goal = any_goal(shape, random);
    const Board board = any_board(shape, random);
    SCOPED_TRACE(trial);
    const auto plain = shortest_paths(Boards{shape, metric}, board.tiles(),
                                      [&](const std::vector<int>& tiles) { return goal.is_met_by({shape, tiles}); });
    ASSERT_EQ(Solver(goal, {.metric = metric}).solve(board).status, plain.status);
    unreachable += plain ? 0 : 1;
    if (!plain) continue;

    const auto length = static_cast<int>(plain.cost);
    ASSERT_TRUE(is_shortest(solve_by({Algorithm::astar}, board, goal, metric), board, goal, length, metric));
    for (const double level_cost : {infinity, -infinity}) {
      SolverState state(goal, {.metric = metric}, {.level_cost = level_cost});
      ASSERT_TRUE(is_shortest(solve_tuned(state, board, Aim::one, {}), board, goal, length, metric));
      const Solution every = solve_tuned(state, board, Aim::all, {});
      ASSERT_EQ(every.solutions.size(), plain.count());
      for (const std::string& moves : every.solutions) ASSERT_TRUE(solves(moves, board, goal));

      const Solution stopped = solve_tuned(state, board, Aim::one, {.max_time = 0});
      ASSERT_TRUE(solves(stopped.moves, board, goal));
      ASSERT_TRUE(stopped.lower_bound <= length && length <= stopped.cost);
    }
  }
  EXPECT_GT(unreachable, 10);
}

// Each database has five of the goal's seven tiles, so the search must see for itself when the goal is met.
TEST(PartialGoal, IsSolvedWithDatabasesThatHaveOnlySomeOfItsTiles) {
  support::Random random(20);
  const auto goal = PartialGoal::of({3, 4}, {1, 2, 3, 4, 5, 6, any, any, 9, any, any, any});
  const auto five_tiles = +[](const Puzzle& puzzle, const PdbLevel& /*level*/) { return plan_of(puzzle, {5}); };
  for (const Metric metric : metrics) {
    SolverState state(goal, {.metric = metric}, {.level_cost = -1e12, .plan_of = five_tiles});
    for (int trial = 0; trial < 15; ++trial) {
      const Board board = random_walk(goal.example(), 14, random);
      const Solution solution = solve_tuned(state, board, Aim::one, {});
      EXPECT_EQ(solution.algorithm, "ida+tables");
      ASSERT_TRUE(is_shortest(solution, board, goal, solve_by({Algorithm::bfs}, board, goal, metric).cost, metric));
    }
  }
}

TEST(PartialGoal, KeepsItsTableForLaterRuns) {
  const Folder folder;
  const PartialGoal row = PartialGoal::row({4, 4});
  const Board board = Board::parse("15 14 13 12/11 10 9 8/7 6 5 0/4 3 2 1");
  const Solution first = Solver(row, {.cache = folder.path}).solve(board);
  ASSERT_EQ(folder.files().size(), 1U);
  EXPECT_EQ(folder.files()[0].filename(), "4x4-openfff-4tiles-f000-stm.fewest-table");
  const Solution later = Solver(row, {.cache = folder.path}).solve(board);
  EXPECT_TRUE(is_shortest(later, board, row, first.cost));
  EXPECT_LT(later.stats.expanded, 20'000U);
  EXPECT_EQ(build_tables(row, {.cache = folder.path}).files.at(0).path, folder.files().at(0));
}

TEST(PartialGoal, HasAQuickSolutionOnAnyBoardThatStopsWhenItIsMet) {
  for (const Shape shape : {Shape{6, 6}, {7, 12}}) {
    const Board board = generate(Board(shape), 1);
    const Solution row = Solver(PartialGoal::row(shape)).solve_quickly(board, {.max_memory = 1'000'000});
    EXPECT_TRUE(solves(row.moves, board, PartialGoal::row(shape)));
    EXPECT_FALSE(solves(row.moves.substr(0, row.moves.size() - 1), board, PartialGoal::row(shape)));
    EXPECT_LT(row.cost, Solver(shape).solve_quickly(board, {.max_memory = 1'000'000}).cost);
  }
}

}  // namespace
}  // namespace fewest::test
