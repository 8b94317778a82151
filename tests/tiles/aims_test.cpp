// The multi-tile metric, all solutions and quick solutions.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "helpers/boards.hpp"

namespace fewest::test {
namespace {

using namespace tiles;
using Distances = std::map<std::vector<int>, int>;

std::size_t count_shortest(const Board& board, const Distances& distances, Metric metric) {
  const int distance = distances.at(board.tiles());
  std::size_t ways = distance == 0 ? 1 : 0;
  for (const Board& next : neighbours(board, metric))
    if (distances.at(next.tiles()) == distance - 1) ways += count_shortest(next, distances, metric);
  return ways;
}

// A solver starts without tables and gets them on the way, so both kinds of search are tried.
TEST(Aims, OneAndAllShortestSolutionsInBothMetrics) {
  support::Random random(21);
  for (const Metric metric : metrics) {
    for (const Shape shape : {Shape{1, 1}, {1, 4}, {2, 2}, {2, 3}, {4, 2}, {3, 3}}) {
      const Board goal = any_board(shape, random);
      const Distances distances = all_distances(goal, metric);
      Solver solver(goal, {.metric = metric});
      for (int trial = 0; trial < 150; ++trial) {
        const Board board = random_board(goal, random);
        const int length = distances.at(board.tiles());
        ASSERT_TRUE(is_shortest(solver.solve(board), board, goal, length, metric));
        const Solution all = solver.solve_all(board);
        ASSERT_TRUE(is_shortest(all, board, goal, length, metric));
        ASSERT_EQ(all.solutions.size(), count_shortest(board, distances, metric));
        ASSERT_EQ(std::set(all.solutions.begin(), all.solutions.end()).size(), all.solutions.size());
        for (const std::string& moves : all.solutions)
          ASSERT_TRUE(length_in(metric, moves) == length && solves(moves, board, goal));
      }
    }
  }
}

TEST(Aims, MultiTileAgreesWithThePlainSearchOnLargerBoards) {
  support::Random random(22);
  for (const Shape shape : {Shape{3, 4}, {2, 9}, {4, 4}, {5, 5}, {7, 6}}) {
    const Board goal = any_board(shape, random);
    Solver solver(goal, {.metric = Metric::multi_tile});
    for (int trial = 0; trial < 6; ++trial) {
      const Board board = random_walk(goal, shape.cells() > 20 ? 12 : 20, random);
      const Solution plain = solve_by({Algorithm::bidirectional}, board, goal, Metric::multi_tile);
      ASSERT_TRUE(plain.optimal && solves(plain.moves, board, goal));
      ASSERT_TRUE(is_shortest(solver.solve(board), board, goal, plain.cost, Metric::multi_tile));
    }
  }
}

Shape any_shape_up_to_14x14(int trial, support::Random& random) {
  const int rows = 1 + random.below(trial % 3 == 0 ? 14 : 4);
  return {rows, 1 + random.below(trial % 2 == 0 ? 14 : 4)};
}

TEST(Aims, QuickSolvesAnyShapeAndGoal) {
  support::Random random(23);
  for (int trial = 0; trial < 120; ++trial) {
    const Metric metric = metrics[random.below(2)];
    const Board goal = any_board(any_shape_up_to_14x14(trial, random), random);
    const Board board = random_board(goal, random);
    const Solution quick =
        Solver(goal, {.metric = metric}).solve_quickly(board, {.max_nodes = 500, .max_memory = 100'000});
    ASSERT_TRUE(quick && solves(quick.moves, board, goal));
    ASSERT_EQ(quick.cost, length_in(metric, quick.moves));
  }
}

// The boards are near enough for the generic engine to find the true length at any size. With so few nodes and so
// narrow a beam, many of the quick solutions are not shortest, and they must not claim to be.
TEST(Aims, QuickHasAnHonestBoundAtAnySize) {
  support::Random random(26);
  int too_long = 0;
  int proven = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const Metric metric = metrics[random.below(2)];
    const Board goal = any_board(any_shape_up_to_14x14(trial, random), random);
    const bool is_small = goal.shape().cells() <= 9;
    const Board board =
        is_small ? random_board(goal, random) : random_walk(goal, metric == Metric::single_tile ? 14 : 6, random);
    const int shortest = solve_by({Algorithm::bidirectional}, board, goal, metric).cost;
    const Solution quick = Solver(goal, {.metric = metric}).solve_quickly(board, {.max_nodes = 5, .max_memory = 4'000});
    ASSERT_LE(quick.lower_bound, shortest);
    ASSERT_GE(quick.cost, shortest);
    ASSERT_TRUE(!quick.optimal || quick.cost == shortest);
    too_long += !is_small && quick.cost > shortest ? 1 : 0;
    proven += !is_small && quick.optimal ? 1 : 0;
  }
  EXPECT_GT(too_long, 0);
  EXPECT_GT(proven, 0);
}

TEST(Aims, QuickIsNearTheOptimumAndProvesAShallowScramble) {
  const Board goal({4, 4}, Goal::first);
  EXPECT_LE(Solver(goal).solve_quickly(Board::parse(korf_1)).cost, 57 + 6);
  support::Random random(24);
  EXPECT_TRUE(Solver({40, 40}).solve_quickly(random_walk(Board({40, 40}), 25, random)).optimal);
}

}  // namespace
}  // namespace fewest::test
