#include <gtest/gtest.h>

#include <algorithm>

#include <fewest/search.hpp>

#include "helpers/boards.hpp"
#include "tiles/plain.hpp"
#include "tiles/space.hpp"

namespace fewest::test {
namespace {

using namespace tiles;

TEST(Solver, SolvesEveryPositionOfThe8Puzzle) {
  const Board goal({3, 3});
  const auto distances = all_distances(goal);
  ASSERT_EQ(distances.size(), 181'440U);
  Solver solver(goal.shape());
  for (const auto& [tiles, distance] : distances) {
    const Board board(goal.shape(), tiles);
    ASSERT_TRUE(is_shortest(solver.solve(board), board, goal, distance));
  }
}

TEST(Solver, IsRightForAnyShapeAndGoal) {
  support::Random random(8);
  for (const Shape shape : {Shape{1, 1}, {1, 5}, {4, 1}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}}) {
    for (int trial = 0; trial < 4; ++trial) {
      const Board goal = any_board(shape, random);
      const auto distances = all_distances(goal);
      Solver solver(goal);
      for (int i = 0; i < 200; ++i) {
        const Board board = any_board(shape, random);
        const Solution solution = solver.solve(board);
        ASSERT_EQ(board.can_reach(goal), distances.contains(board.tiles()));
        ASSERT_TRUE(board.can_reach(goal) ? is_shortest(solution, board, goal, distances.at(board.tiles()))
                                          : testing::AssertionResult(solution.status == Status::unreachable));
      }
    }
  }
}

TEST(Solver, AgreesWithThePlainSearchOnLargerBoards) {
  support::Random random(9);
  for (const Shape shape : {Shape{3, 4}, {2, 7}, {4, 4}, {5, 3}, {4, 5}, {5, 5}, {6, 7}}) {
    const Board goal = any_board(shape, random);
    Solver solver(goal);
    for (int trial = 0; trial < 8; ++trial) {
      const Board board = scrambled(goal, 28, random);
      ASSERT_TRUE(is_shortest(solver.solve(board), board, goal, solve_plainly(board, goal, {Algorithm::astar}).cost));
    }
  }
}

TEST(Solver, EveryGenericMethodFindsTheSameLength) {
  support::Random random(10);
  for (const Shape shape : {Shape{2, 3}, {3, 3}, {4, 4}, {3, 6}}) {
    const Board goal = any_board(shape, random);
    const Board board = scrambled(goal, 9, random);
    const int length = Solver(goal).solve(board).cost;
    EXPECT_TRUE(is_shortest(solve_plainly(board, goal, {Algorithm::ida}), board, goal, length));
    for (const VisitedSet visited : {VisitedSet::linear, VisitedSet::ordered, VisitedSet::hashed, VisitedSet::ranked})
      for (const Algorithm algorithm :
           {Algorithm::bfs, Algorithm::bidirectional, Algorithm::dijkstra, Algorithm::astar})
        EXPECT_TRUE(is_shortest(solve_plainly(board, goal, {algorithm, visited}), board, goal, length));
  }
}

TEST(Solver, RanksGiveTheirBoardsBack) {
  support::Random random(11);
  const Space<ListedTiles> space(Board({4, 5}));
  for (int trial = 0; trial < 100; ++trial) {
    const std::uint64_t rank = random.below(space.size());
    EXPECT_EQ(space.rank(space.unrank(rank)), rank);
  }
}

TEST(Solver, AnEasyBoardNeedsNoTablesAndAHardOneGetsThem) {
  const Board goal({4, 4}, Goal::first);
  support::Random random(12);
  Solver solver(goal);
  EXPECT_EQ(solver.solve(scrambled(goal, 20, random)).stats.setup_seconds, 0);
  const Solution hard = solver.solve(Board::parse(korf_1));
  EXPECT_TRUE(is_shortest(hard, Board::parse(korf_1), goal, 57));
  EXPECT_EQ(hard.algorithm, "ida+tables");
  EXPECT_LT(hard.stats.peak_bytes, 50'000'000U);
  EXPECT_EQ(hard.boards().back(), goal);
}

TEST(Solver, BudgetsLeaveAProvenLowerBound) {
  const Board goal({4, 4}, Goal::first);
  const Board board = Board::parse(korf_1);
  const std::atomic<bool> cancelled = true;
  const std::vector<std::pair<Options, Status>> budgets{{{.max_nodes = 20'000}, Status::node_limit},
                                                        {{.max_time = 0}, Status::time_limit},
                                                        {{.cancel = &cancelled}, Status::cancelled}};
  for (const auto& [options, status] : budgets) {
    const Solution stopped = Solver(goal).solve(board, options);
    EXPECT_EQ(stopped.status, status);
    EXPECT_FALSE(stopped.optimal);
    EXPECT_TRUE(solves(stopped.moves, board, goal));
    EXPECT_LT(stopped.cost, 100);
    EXPECT_TRUE(stopped.lower_bound >= 41 && stopped.lower_bound <= 57);
  }
  const Solution frugal = Solver(goal).solve(board, {.max_memory = 2'000'000});
  EXPECT_TRUE(is_shortest(frugal, board, goal, 57));
  EXPECT_LE(frugal.stats.peak_bytes, 2'000'000U);
  EXPECT_THROW(Solver(goal).solve(Board({3, 3})), Error);
}

TEST(Board, GoalsAndFaults) {
  EXPECT_EQ(Board({3, 3}, Goal::spiral).tiles(), (std::vector{1, 2, 3, 8, 0, 4, 7, 6, 5}));
  EXPECT_EQ(Board({3, 4}, Goal::spiral).tiles(), (std::vector{1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6}));
  EXPECT_EQ(Board({3, 1}, Goal::spiral).tiles(), (std::vector{1, 2, 0}));
  EXPECT_THROW(Board({2, 2}, {1, 1, 2, 0}), Error);
  EXPECT_THROW(Board({2, 2}, {1, 2, 0}), Error);
  EXPECT_THROW(Board({101, 100}), Error);
}

TEST(Board, RandomBoardsAreSolvableAndUniform) {
  support::Random random(13);
  for (const Shape shape : {Shape{2, 2}, {3, 2}, {1, 4}}) {
    const Board goal(shape);
    auto counts = all_distances(goal);
    for (auto& entry : counts) entry.second = 0;
    for (std::size_t i = 0; i < counts.size() * 200; ++i) ++counts.at(random_board(goal, random).tiles());
    for (const auto& entry : counts) EXPECT_NEAR(entry.second, 200, 65);
  }
}

}  // namespace
}  // namespace fewest::test
