// The nodes that the single-threaded searches expand on fixed problems. Nothing promises these
// numbers, but a change to one should be meant: when it is, put the new number here.
#include <gtest/gtest.h>

#include "helpers/boards.hpp"

namespace fewest::test {
namespace {

using Nodes = std::vector<std::uint64_t>;

TEST(Signature, GenericSearches) {
  const tiles::Board board = tiles::Board::parse("7 2 4/5 0 6/8 3 1");
  Nodes nodes;
  for (const Algorithm algorithm : {Algorithm::bfs, Algorithm::dfs, Algorithm::bidirectional, Algorithm::dijkstra,
                                    Algorithm::astar, Algorithm::ida})
    nodes.push_back(solve_by({algorithm}, board, tiles::Board({3, 3})).stats.expanded);
  EXPECT_EQ(nodes, (Nodes{61756, 2774, 935, 61756, 93, 212}));
}

TEST(Signature, Puzzles) {
  const tiles::Board goal({4, 4}, tiles::Goal::first);
  const tiles::Board board = tiles::Board::parse(korf_1);
  const Options alone{.threads = 1};
  support::Random random(1);
  const Nodes nodes{tiles::Solver(goal).solve(board, alone).stats.expanded,
                    tiles::Solver(goal).solve_all(random_walk(goal, 44, random), alone).stats.expanded,
                    tiles::Solver(goal, {.metric = tiles::Metric::multi_tile})
                        .solve(random_walk(goal, 44, random), alone)
                        .stats.expanded,
                    tiles::Solver(goal).solve_quickly(board, {.max_memory = 1'000'000}).stats.expanded};
  EXPECT_EQ(nodes, (Nodes{2356787, 428, 18461, 259530}));
}

}  // namespace
}  // namespace fewest::test
