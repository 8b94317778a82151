// The puzzle code that runs on several threads. These tests also run under ThreadSanitizer.
#include <gtest/gtest.h>

#include <fewest/search.hpp>

#include "helpers/boards.hpp"
#include "helpers/folder.hpp"
#include "platform/threads.hpp"
#include "tiles/generic/space.hpp"

namespace fewest::test {
namespace {

TEST(Threads, ShareABoardAndFindTheSameLength) {
  const tiles::Board goal({4, 4}, tiles::Goal::first);
  const tiles::Board board = tiles::Board::parse(korf_1);
  for (const unsigned threads : {2U, 5U})
    EXPECT_TRUE(
        is_shortest(tiles::Solver(goal).solve(board, {.max_memory = 8'000'000, .threads = threads}), board, goal, 57));
}

// With small tables, this 80-move board takes far longer than the first report of progress does to come.
TEST(Threads, AllStopWhenOneCancels) {
  const tiles::Board goal({4, 4});
  const tiles::Board board = tiles::Board::parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
  std::atomic<bool> cancel = false;
  const auto cancel_the_search = [&](const Progress& progress) {
    if (progress.expanded > 2'000'000) cancel = true;
  };
  const Options options{.max_memory = 2'000'000, .threads = 3, .cancel = &cancel, .progress = cancel_the_search};
  const tiles::Solution stopped = tiles::Solver(goal).solve(board, options);
  EXPECT_EQ(stopped.status, Status::cancelled);
  EXPECT_EQ(stopped.algorithm, "ida+tables");
}

TEST(Threads, MayFillOneCacheAtOnce) {
  const Folder folder;
  const tiles::Board goal({6, 2}, tiles::Goal::first);
  platform::on_threads(2, [&] { EXPECT_TRUE(tiles::build_tables(goal, {.cache = folder.path}, {.threads = 2})); });
  const tiles::TableReport report = tiles::verify_tables(folder.path, {.threads = 2});
  ASSERT_FALSE(report.files.empty());
  EXPECT_EQ(report.files.size(), folder.files().size());
  for (const tiles::TableFile& file : report.files) EXPECT_FALSE(file.fault);
}

TEST(Threads, CountAPuzzleAsOneDoes) {
  const tiles::Board goal({3, 4});
  for (const tiles::Metric metric : metrics) {
    const tiles::CensusSettings settings{.metric = metric, .depth = metric == tiles::Metric::single_tile ? 15 : 9};
    const tiles::Census alone = tiles::census(goal, settings, {.max_memory = 20'000'000, .threads = 1});
    const tiles::Census by_planes = tiles::census(goal, settings, {.threads = 3});
    const tiles::Census by_frontier = tiles::census(goal, settings, {.max_memory = 20'000'000, .threads = 3});
    ASSERT_TRUE(alone);
    EXPECT_NE(by_planes.algorithm, by_frontier.algorithm);
    EXPECT_EQ(by_planes.counts, alone.counts);
    EXPECT_EQ(by_frontier.counts, alone.counts);
  }
}

TEST(Threads, CountARankedSpaceInTwoBitsAState) {
  const tiles::Board goal({3, 3});
  const tiles::Space<tiles::PackedTiles> space(goal);
  const auto counted = layers(space, space.state_of(goal), {.threads = 3});
  EXPECT_EQ(counted.counts, tiles::census(goal).counts);
  EXPECT_EQ(counted.farthest.size(), 2U);
  EXPECT_LT(counted.stats.peak_bytes, space.size() / 4 + 2000);
}

TEST(Threads, ShareTheMultiTileSearch) {
  const tiles::Board goal({4, 4});
  support::Random random(2);
  const tiles::Board board = random_walk(goal, 60, random);
  tiles::Solver solver(goal, {.metric = tiles::Metric::multi_tile});
  const auto together = solver.solve_all(board, {.max_memory = 10'000'000, .threads = 3}).solutions;
  EXPECT_FALSE(together.empty());
  EXPECT_EQ(together, solver.solve_all(board, {.max_memory = 10'000'000, .threads = 1}).solutions);
}

}  // namespace
}  // namespace fewest::test
