#include <gtest/gtest.h>

#include <algorithm>

#include <fewest/search.hpp>

#include "helpers/boards.hpp"
#include "helpers/folder.hpp"
#include "helpers/vector_targets.hpp"
#include "tiles/space.hpp"

namespace fewest::test {
namespace {

using namespace tiles;
using Counts = std::vector<std::uint64_t>;

Counts plain_counts(const Board& goal, Metric metric, int depth) {
  const Space<ListedTiles> space(goal, metric);
  return layers<visited::hashed>(space, space.state_of(goal), {}, depth).counts;
}

std::map<std::string, std::string> contents_of(const Folder& folder) {
  std::map<std::string, std::string> contents;
  for (const auto& file : folder.files()) contents[file.string()] = content_of(file);
  return contents;
}

TEST(Census, CountsAndFarthestBoardsAreThoseOfAPlainSearch) {
  support::Random random(31);
  for (const Metric metric : metrics) {
    for (const Shape shape : {Shape{1, 1}, {1, 2}, {5, 1}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}}) {
      const Board goal = any_board(shape, random);
      const auto distances = all_distances(goal, metric);
      Counts counts;
      for (const auto& [tiles, distance] : distances) {
        counts.resize(std::max<std::size_t>(counts.size(), distance + 1));
        ++counts[distance];
      }
      std::vector<Board> farthest;
      for (const auto& [tiles, distance] : distances)
        if (distance + 1 == std::ssize(counts)) farthest.emplace_back(shape, tiles);
      for_each_vector_target([&] {
        const Census counted = census(goal, {.metric = metric});
        EXPECT_TRUE(counted);
        EXPECT_EQ(counted.counts, counts);
        EXPECT_EQ(counted.farthest, farthest);
      });
    }
  }
}

// Too little memory for the bit planes leaves the frontier search.
TEST(Census, FirstDepthsOfLargerBoardsByBothMethods) {
  support::Random random(32);
  for (const Metric metric : metrics) {
    for (const Shape shape : {Shape{3, 4}, {2, 6}, {4, 4}, {5, 5}, {3, 11}}) {
      const Board goal = any_board(shape, random);
      const int depth = metric == Metric::single_tile ? 11 : 5;
      const Counts counts = plain_counts(goal, metric, depth);
      for (const std::size_t memory : {20'000'000, 200'000'000}) {
        const Census counted = census(goal, {.metric = metric, .depth = depth}, {.max_memory = memory});
        EXPECT_EQ(counted.counts, counts);
        EXPECT_EQ(counted.algorithm, shape.cells() == 12 && memory > 20'000'000 ? "bit-planes" : "frontier");
      }
    }
  }
}

// The radii and the farthest boards are published: Korf, 2008.
TEST(Census, AWholePuzzleOfManyChunks) {
  const Census counted = census(Board({3, 4}));
  EXPECT_EQ(counted.counts.size(), 54U);
  ASSERT_EQ(counted.farthest.size(), 18U);
  EXPECT_EQ(Solver({3, 4}).solve(counted.farthest.back()).cost, 53);
}

TEST(Census, WhatCannotFitIsRefusedWithItsNeeds) {
  for (const CensusSettings& settings : {CensusSettings{}, {.depth = 40}}) {
    const Census refused = census(Board({4, 4}), settings, {.max_memory = 1'000'000'000});
    EXPECT_EQ(refused.status, Status::memory_limit);
    EXPECT_NE(refused.notes.at(0).find("machines"), std::string::npos);
  }
}

TEST(Checkpoint, ACensusStoppedAtAnyMomentResumesToTheSameAnswer) {
  for (const Metric metric : metrics) {
    for (const auto& [shape, depth] : {std::pair{Shape{2, 5}, std::optional<int>()}, {{4, 4}, 9}}) {
      const Folder folder;
      const Census whole = census(Board(shape), {.metric = metric, .depth = depth});
      const CensusSettings settings{.metric = metric, .depth = depth, .checkpoint = folder.path};
      Census part = census(Board(shape), settings, {.max_nodes = 100});
      EXPECT_EQ(part.status, Status::node_limit);
      for (double seconds = 1e-3; !part; seconds *= 1.3) part = census(Board(shape), settings, {.max_time = seconds});
      EXPECT_GT(part.resumed_at, 0);
      EXPECT_EQ(part.counts, whole.counts);
      EXPECT_EQ(census(Board(shape), settings).farthest, whole.farthest);
    }
  }
}

TEST(Checkpoint, DamageOrAnotherProblemIsRefusedByNameAndLeftUntouched) {
  const Folder folder;
  const CensusSettings settings{.checkpoint = folder.path};
  census(Board({2, 4}), settings, {.max_nodes = 100});
  const auto expect_refusal = [&](const Board& goal, const std::string& words) {
    const auto before = contents_of(folder);
    try {
      census(goal, settings);
      ADD_FAILURE() << words;
    } catch (const Error& fault) {
      EXPECT_NE(std::string(fault.what()).find(words), std::string::npos) << fault.what();
    }
    EXPECT_EQ(contents_of(folder), before);
  };
  expect_refusal(Board({3, 3}), "another problem (2x4 stm");
  expect_refusal(Board({2, 4}, Goal::first), "another problem");
  for (const auto& [file, content] : contents_of(folder)) {
    for (const std::size_t at : {std::size_t{9}, std::size_t{30}, content.size() - 12}) {
      folder.write(file, std::string(content).replace(at, 1, 1, static_cast<char>(content[at] ^ 4)));
      expect_refusal(Board({2, 4}), file + ": the checkpoint is damaged");
    }
    folder.write(file, content.substr(0, content.size() / 2));
    expect_refusal(Board({2, 4}), "cut short");
    folder.write(file, content);
  }
  EXPECT_TRUE(census(Board({2, 4}), settings));
}

TEST(Checkpoint, OpensVersion1) {
  const auto resume = [](const std::string& name, const Board& goal, Metric metric, std::optional<int> depth) {
    const Folder folder;
    std::filesystem::copy(FEWEST_SOURCE_DIR "/tests/fixtures/checkpoint-v1/" + name, folder.path);
    const Census counted = census(goal, {.metric = metric, .depth = depth, .checkpoint = folder.path});
    EXPECT_GT(counted.resumed_at, 2);
    EXPECT_EQ(counted.counts, plain_counts(goal, metric, depth.value_or(100)));
  };
  resume("2x4", Board({2, 4}), Metric::single_tile, {});
  resume("5x5-mtm", Board({5, 5}), Metric::multi_tile, 5);
}

}  // namespace
}  // namespace fewest::test
