// Everything that runs on several threads. These tests also run under ThreadSanitizer.
#include <gtest/gtest.h>

#include <fewest/search.hpp>

#include <thread>

#include "helpers/boards.hpp"
#include "helpers/folder.hpp"
#include "platform/threads.hpp"
#include "tiles/ladder.hpp"
#include "tiles/space.hpp"

namespace fewest::test {
namespace {

TEST(Threads, ShareABoardAndFindTheSameLength) {
  const tiles::Board goal({4, 4}, tiles::Goal::first);
  const tiles::Board board = tiles::Board::parse(korf_1);
  for (const unsigned threads : {2U, 5U})
    EXPECT_TRUE(
        is_shortest(tiles::Solver(goal).solve(board, {.max_memory = 8'000'000, .threads = threads}), board, goal, 57));
}

TEST(Threads, StopWhenCancelledFromAnother) {
  support::Random random(16);
  const tiles::Board goal({5, 5});
  std::atomic<bool> cancel = false;
  const std::jthread canceller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    cancel = true;
  });
  EXPECT_EQ(tiles::Solver(goal).solve(tiles::random_board(goal, random), {.threads = 3, .cancel = &cancel}).status,
            Status::cancelled);
}

TEST(Threads, MayFillOneCacheAtOnce) {
  const Folder folder;
  platform::on_threads(
      2, [&] { EXPECT_TRUE(tiles::Ladder({{6, 2}, 0}, tiles::TableCache(folder.path)).fill_cache({.threads = 2})); });
  ASSERT_FALSE(folder.files().empty());
  for (const auto& file : folder.files()) EXPECT_EQ(tiles::TableCache::fault_in(file, 2), "");
}

TEST(Threads, CountAPuzzleAsOneDoes) {
  const tiles::Board goal({3, 4});
  for (const tiles::Metric metric : {tiles::Metric::single_tile, tiles::Metric::multi_tile}) {
    const tiles::CensusSettings settings{.metric = metric, .depth = metric == tiles::Metric::single_tile ? 15 : 9};
    EXPECT_EQ(tiles::census(goal, settings, {.threads = 3}).counts,
              tiles::census(goal, settings, {.max_memory = 20'000'000, .threads = 3}).counts);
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
  const tiles::Board board = scrambled(goal, 60, random);
  tiles::Solver solver(goal, {.metric = tiles::Metric::multi_tile});
  const auto together = solver.solve_all(board, {.max_memory = 10'000'000, .threads = 3}).solutions;
  EXPECT_FALSE(together.empty());
  EXPECT_EQ(together, solver.solve_all(board, {.max_memory = 10'000'000, .threads = 1}).solutions);
}

}  // namespace
}  // namespace fewest::test
