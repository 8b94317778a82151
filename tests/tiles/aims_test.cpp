// The multi-tile metric, all solutions, quick solutions and reviews.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "helpers/boards.hpp"
#include "helpers/vector_targets.hpp"
#include "tiles/plain.hpp"
#include "tiles/review.hpp"
#include "tiles/run_table.hpp"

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
      const Board board = scrambled(goal, shape.cells() > 20 ? 12 : 20, random);
      const Solution plain = solve_plainly(board, goal, {Algorithm::bidirectional}, {}, {}, Metric::multi_tile);
      ASSERT_TRUE(is_shortest(plain, board, goal, plain.cost, Metric::multi_tile));
      ASSERT_TRUE(is_shortest(solver.solve(board), board, goal, plain.cost, Metric::multi_tile));
    }
  }
}

// An entry is the least distance of the boards that agree with it, so it is admissible and no weaker than it can be.
TEST(Aims, MultiTileTablesHoldTheLeastDistanceOfEachPattern) {
  const Board goal({4, 2}, Goal::first);
  const Distances distances = all_distances(goal, Metric::multi_tile);
  for (const CellSet pattern : {0b1101'0000U, 0b1011'0110U, 0b1111'1110U}) {
    std::map<std::pair<RunTable::Cells, int>, int> least;
    for (const auto& [tiles, distance] : distances) {
      const auto cell_of = [&](int tile) {
        return static_cast<std::uint8_t>(std::ranges::find(tiles, tile) - tiles.begin());
      };
      RunTable::Cells cells{};
      std::size_t number = 0;
      support::for_each_bit(pattern, [&](int tile) { cells[number++] = cell_of(tile); });
      int& entry = least.try_emplace({cells, cell_of(0)}, distance).first->second;
      entry = std::min(entry, distance);
    }
    for_each_vector_target([&] {
      RunTable table(std::make_shared<Planes>(goal.shape(), std::popcount(pattern)), 0, pattern);
      ASSERT_TRUE(table.build(2, {}));
      std::size_t skipped = 0;
      for (const auto& [place, distance] : least)
        ASSERT_TRUE(++skipped % 7 != 0 || table.distance(place.first, place.second) == distance);
    });
  }
}

TEST(Aims, QuickSolvesAnyShapeAndGoalWithAnHonestBound) {
  support::Random random(23);
  for (int trial = 0; trial < 120; ++trial) {
    const Shape shape{1 + random.below(trial % 3 == 0 ? 14 : 4), 1 + random.below(trial % 2 == 0 ? 14 : 4)};
    const Metric metric = metrics[random.below(2)];
    const Board goal = any_board(shape, random);
    const Board board = random_board(goal, random);
    Solver solver(goal, {.metric = metric});
    const Solution quick = solver.solve_quickly(board, {.max_nodes = 500, .max_memory = 100'000});
    ASSERT_TRUE(quick && solves(quick.moves, board, goal));
    ASSERT_EQ(quick.cost, length_in(metric, quick.moves));
    const int shortest = shape.cells() <= 10 ? solver.solve(board).cost : quick.cost;
    ASSERT_TRUE(quick.lower_bound <= shortest && shortest <= quick.cost);
    ASSERT_EQ(quick.optimal, quick.cost == quick.lower_bound);
  }
}

TEST(Aims, QuickIsNearTheOptimumAndProvesAShallowScramble) {
  const Board goal({4, 4}, Goal::first);
  EXPECT_LE(Solver(goal).solve_quickly(Board::parse(korf_1)).cost, 57 + 6);
  support::Random random(24);
  EXPECT_TRUE(Solver({40, 40}).solve_quickly(scrambled(Board({40, 40}), 25, random)).optimal);
}

TEST(Aims, AReviewFindsEachMoveThatLedNoNearer) {
  support::Random random(25);
  for (const Metric metric : metrics) {
    const Board goal({2, 4});
    const Distances distances = all_distances(goal, metric);
    for (int trial = 0; trial < 10; ++trial) {
      const Board start = random_board(goal, random);
      Board board = start;
      std::vector<WrittenMove> moves;
      std::vector<int> wasted;
      for (char last = 0; moves.size() < 30;) {
        const char direction = move_letters[random.below(4)];
        const int before = distances.at(board.tiles());
        if (direction == last || board.slide(direction) == 0) continue;
        moves.push_back({.text = {}, .direction = last = direction});
        if (distances.at(board.tiles()) >= before) wasted.push_back(static_cast<int>(moves.size()));
      }
      EXPECT_EQ(review(start, goal, moves, {.metric = metric}, {}).wasted, wasted);
    }
  }
}

}  // namespace
}  // namespace fewest::test
