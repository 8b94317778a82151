#include <gtest/gtest.h>

#include <algorithm>

#include <fewest/search.hpp>

#include "helpers/boards.hpp"
#include "tiles/generic/space.hpp"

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
        if (board.can_reach(goal)) {
          ASSERT_TRUE(is_shortest(solution, board, goal, distances.at(board.tiles())));
        } else {
          ASSERT_EQ(solution.status, Status::unreachable);
          ASSERT_EQ(solution.diagnostics.at(0).code, ErrorCode::no_answer);
          ASSERT_EQ(solution.notes, std::vector{solution.diagnostics[0].cause});
        }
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
      const Board board = random_walk(goal, 28, random);
      ASSERT_TRUE(is_shortest(solver.solve(board), board, goal, solve_by({Algorithm::astar}, board, goal).cost));
    }
  }
}

TEST(Solver, EveryGenericMethodFindsTheSameLength) {
  support::Random random(10);
  for (const Shape shape : {Shape{2, 3}, {3, 3}, {4, 4}, {3, 6}}) {
    const Board goal = any_board(shape, random);
    const Board board = random_walk(goal, 9, random);
    const int length = Solver(goal).solve(board).cost;
    EXPECT_TRUE(is_shortest(solve_by({Algorithm::ida}, board, goal), board, goal, length));
    for (const VisitedSet visited : {VisitedSet::linear, VisitedSet::ordered, VisitedSet::hashed, VisitedSet::ranked})
      for (const Algorithm algorithm :
           {Algorithm::bfs, Algorithm::bidirectional, Algorithm::dijkstra, Algorithm::astar})
        EXPECT_TRUE(is_shortest(solve_by({algorithm, visited}, board, goal), board, goal, length));
  }
}

TEST(Solver, AnObserverTurnsItToTheGenericEngineUntilItIsTakenAway) {
  const Board board = Board::parse("1 2 3/4 0 6/7 5 8");
  Solver solver(board.shape());
  EXPECT_EQ(solver.method(), Method{});
  std::vector<Board> taken;
  solver.observe([&](EventKind kind, const event::Visit<Board>& visit) {
    if (kind == EventKind::taken) taken.push_back(visit.state);
  });
  EXPECT_EQ(solver.method(), (Method{Algorithm::bfs, VisitedSet::hashed}));
  EXPECT_EQ(solver.solve(board).algorithm, "bfs");
  ASSERT_GT(taken.size(), 1U);
  EXPECT_EQ(taken.front(), board);
  EXPECT_THROW(solver.solve_all(board), Error);

  solver.observe({});
  taken.clear();
  EXPECT_EQ(solver.solve(board).algorithm, "ida");
  EXPECT_TRUE(taken.empty());
}

TEST(Solver, RefusesAMethodThatCannotServeAndNamesTheOption) {
  const auto remedy_for = [](Shape shape, Method method) {
    return refusal_of([&] { const Solver solver(shape, {.method = method}); }).remedies.at(0).option;
  };
  EXPECT_EQ(remedy_for({3, 3}, {Algorithm::jps}), "algorithm");
  EXPECT_EQ(remedy_for({3, 3}, {Algorithm::ida, VisitedSet::hashed}), "visited");
  EXPECT_EQ(remedy_for({3, 7}, {Algorithm::bfs, VisitedSet::ranked}), "visited");

  const Board board({3, 3});
  Solver solver(board, {.method = {Algorithm::astar}});
  const Remedy no_algorithm{.option = "algorithm", .leave_out = true};
  EXPECT_EQ(refusal_of([&] { solver.solve_all(board); }).remedies,
            (std::vector<Remedy>{no_algorithm, {.option = "all", .leave_out = true}}));
  EXPECT_EQ(refusal_of([&] { solver.solve_quickly(board); }).remedies,
            (std::vector<Remedy>{no_algorithm, {.option = "quick", .leave_out = true}}));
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
  EXPECT_EQ(solver.solve(random_walk(goal, 20, random)).stats.setup_seconds, 0);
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

}  // namespace
}  // namespace fewest::test
