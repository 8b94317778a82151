#include <gtest/gtest.h>

#include "helpers/boards.hpp"

namespace fewest::test {
namespace {

using namespace tiles;

std::vector<WrittenMove> written_steps(std::string_view directions, Notation notation = Notation::blank) {
  std::vector<WrittenMove> moves;
  for (const char direction : directions)
    moves.push_back({.text = std::string(1, direction), .direction = direction, .notation = notation});
  return moves;
}

TEST(Review, FindsEachMoveThatLedNoNearer) {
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
      EXPECT_EQ(check_moves(start, goal, moves, {.metric = metric}, {}).wasted, wasted);
    }
  }
}

TEST(Review, NamesTheFirstIllegalMove) {
  const Board board = Board::parse("1 2 3/4 5 6/0 7 8");
  const Board goal(board.shape());
  const auto illegal_move = [&](const std::vector<WrittenMove>& moves, Metric metric) {
    return check_moves(board, goal, moves, {.metric = metric}).illegal_move;
  };
  EXPECT_EQ(illegal_move(written_steps("RRR"), Metric::single_tile), 3);
  EXPECT_EQ(illegal_move(written_steps("RRR"), Metric::multi_tile), 1);
  EXPECT_EQ(illegal_move(written_steps("R?"), Metric::single_tile), 2);
  EXPECT_EQ(illegal_move({{.tile = 8}}, Metric::single_tile), 1);
  EXPECT_EQ(illegal_move({{.tile = 8}, {.tile = 1}}, Metric::multi_tile), 2);
  EXPECT_EQ(illegal_move({{.tile = 7}, {.tile = 9}}, Metric::single_tile), 2);
  EXPECT_TRUE(
      check_moves(board, goal, std::vector<WrittenMove>{{.tile = 7}, {.tile = 7}, {.tile = 7}, {.tile = 8}}).solved);
  EXPECT_THROW(check_moves(board, Board({2, 2}), {}), Error);
}

TEST(Review, SaysWhenTheOtherNotationWouldSolveTheBoard) {
  const Board board = Board::parse("1 2 3/4 5 6/0 7 8");
  const Board goal(board.shape());
  EXPECT_EQ(check_moves(board, goal, written_steps("LL")).diagnostics.at(0).remedies,
            (std::vector<Remedy>{{"notation", "tile"}}));
  EXPECT_EQ(check_moves(board, goal, written_steps("LL", Notation::tile)).diagnostics.at(0).remedies,
            (std::vector<Remedy>{{"notation", "blank"}}));
  for (const std::string_view directions : {"RR", "L", ""})
    EXPECT_TRUE(check_moves(board, goal, written_steps(directions)).diagnostics.empty());
}

// Each of these boards is so easy that it is solved whatever the budget, but there may be any number of them.
TEST(Review, ASpentBudgetEndsTheSearchButNotTheReplay) {
  const Board board = Board::parse("1 2 3/4 5 6/7 0 8");
  const Board goal(board.shape());
  std::string steps;
  for (int i = 0; i < 50; ++i) steps += "LR";
  const std::vector<WrittenMove> moves = written_steps(steps + "R");
  EXPECT_EQ(check_moves(board, goal, moves).wasted.value().size(), 50U);
  const auto expect_stopped = [&](const Options& options, Status /*status*/) {
    const Review stopped = check_moves(board, goal, moves, {}, options);
    EXPECT_TRUE(stopped.solved);
    EXPECT_FALSE(stopped.wasted);
  };
  with_each_spent_budget(expect_stopped);
  expect_stopped({.max_nodes = 10}, Status::node_limit);
}

TEST(Review, AScrambleInTheOtherNotationSaysSo) {
  const auto remedies_for = [](std::string_view steps) {
    try {
      scramble(Board({3, 3}), written_steps(steps));
    } catch (const Error& error) {
      return error.diagnostic().remedies;
    }
    return std::vector<Remedy>{{"none"}};
  };
  EXPECT_EQ(remedies_for("RD").at(0).value, "tile");
  EXPECT_TRUE(remedies_for("RRR").empty());
}

}  // namespace
}  // namespace fewest::test
