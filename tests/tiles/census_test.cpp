#include <gtest/gtest.h>

#include <algorithm>

#include <fewest/search.hpp>

#include "helpers/boards.hpp"
#include "helpers/folder.hpp"
#include "helpers/vector_targets.hpp"
#include "platform/communicator.hpp"
#include "tiles/census/layer_counter.hpp"
#include "tiles/census/method.hpp"
#include "tiles/generic/space.hpp"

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
  for (const auto& file : folder.files()) contents[file.filename().string()] = content_of(file);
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
  const Options small{.max_memory = 1'000'000'000};
  const Census whole = census(Board({4, 4}), {}, small);
  EXPECT_EQ(whole.status, Status::memory_limit);
  ASSERT_EQ(whole.diagnostics.size(), 1U);
  EXPECT_EQ(whole.diagnostics[0].code, ErrorCode::too_large);
  EXPECT_EQ(whole.diagnostics[0].remedies.at(0).option, "depth");
  EXPECT_EQ(whole.notes, std::vector{to_string(whole.diagnostics[0])});

  const Census deep = census(Board({4, 4}), {.depth = 40}, small);
  EXPECT_EQ(deep.status, Status::memory_limit);
  EXPECT_LT(deep.stats.peak_bytes, 100'000'000U);  // It was foreseen, and not run into.
  EXPECT_TRUE(deep.diagnostics.at(0).remedies.empty());
}

TEST(Census, TheMethodIsChosenByTheDepthLimitAndTheMemory) {
  const Puzzle puzzle{{5, 2}};
  const double planes = plane_counter_bytes(puzzle);
  EXPECT_EQ(planes, 241'920);
  EXPECT_EQ(choose_census_method(puzzle, true, {planes}), CensusMethod::bit_planes);
  EXPECT_EQ(choose_census_method(puzzle, true, {planes - 1}), CensusMethod::frontier);
  EXPECT_EQ(choose_census_method(puzzle, false, {planes - 1}), CensusMethod::bit_planes);
  EXPECT_EQ(choose_census_method(puzzle, true, {planes / 2, 2}), CensusMethod::frontier);
  EXPECT_EQ(choose_census_method(puzzle, true, {planes / 2, 3}), CensusMethod::bit_planes);
  EXPECT_EQ(choose_census_method({{10, 1}}, false, {planes}), CensusMethod::frontier);
}

TEST(Census, TheFrontierIsForecastOnlyFromLargeLayers) {
  const Puzzle puzzle{{4, 4}};
  const std::uint64_t large = tiles_to_forecast_from / 16;
  EXPECT_FALSE(forecast_frontier_bytes(puzzle, Counts{large / 4, large / 2, large - 1}, 12));
  const double now = frontier_counter_bytes(puzzle, static_cast<double>(large));
  const double ten_doublings_on = forecast_frontier_bytes(puzzle, Counts{large / 4, large / 2, large}, 12).value();
  EXPECT_TRUE(ten_doublings_on > now * 512 && ten_doublings_on < now * 1024);
  EXPECT_EQ(forecast_frontier_bytes(puzzle, Counts{large * 4, large * 2, large}, 12), now);
}

// One rank, which cancels the call as it makes its n-th collective call. A census makes one between any two pieces
// of its work, so this stops it at a chosen moment without a clock.
class CancellingRank final : public platform::Communicator {
 public:
  explicit CancellingRank(int calls) : calls_left_(calls) {}

  void max(std::span<std::uint64_t> /*words*/) override {
    if (--calls_left_ == 0) cancel = true;
  }

  std::atomic<bool> cancel = false;

 private:
  int calls_left_;
};

TEST(Checkpoint, ACensusStoppedAtAnyMomentResumesToTheSameAnswer) {
  for (const Metric metric : metrics) {
    const int frontier_depth = metric == Metric::single_tile ? 9 : 5;
    for (const auto& [shape, depth] : {std::pair{Shape{2, 5}, std::optional<int>()}, {{4, 4}, frontier_depth}}) {
      const Folder folder;
      const Board goal(shape);
      const Census whole = census(goal, {.metric = metric, .depth = depth});
      const CensusSettings settings{.metric = metric, .depth = depth, .checkpoint = folder.path};
      Census part = census(goal, settings, {.max_nodes = 10});
      EXPECT_EQ(part.status, Status::node_limit);
      int stops = 0;
      while (!part) {
        CancellingRank rank(++stops);
        const std::size_t depths_before = part.counts.size();
        part = fewest::detail::distributed_census(rank, goal, settings, {.cancel = &rank.cancel});
        ASSERT_TRUE(part || part.status == Status::cancelled);
        ASSERT_EQ(part.resumed_at + 1U, depths_before);
      }
      EXPECT_GT(stops, 5);
      EXPECT_EQ(part.counts, whole.counts);
      EXPECT_EQ(part.farthest, whole.farthest);
    }
  }
}

TEST(Checkpoint, ASpentBudgetStopsTheLoadingAndChangesNothing) {
  for (const auto& [shape, depth] : {std::pair{Shape{2, 5}, std::optional<int>()}, {{4, 4}, 12}}) {
    const Folder folder;
    const CensusSettings settings{.depth = depth, .checkpoint = folder.path};
    const Counts saved = census(Board(shape), settings, {.max_nodes = 100}).counts;
    // The damage would be found if the pieces were read.
    folder.write("1-0.fewest-piece", "damaged");
    const auto before = contents_of(folder);
    with_each_spent_budget([&, goal = Board(shape)](const Options& options, Status status) {
      const Census stopped = census(goal, settings, options);
      EXPECT_EQ(stopped.status, status);
      EXPECT_EQ(stopped.counts, saved);
      EXPECT_EQ(contents_of(folder), before);
    });
    EXPECT_THROW(census(Board(shape), settings), Error);
  }
}

TEST(Checkpoint, LoadingGivesUpWithinAPiece) {
  const Puzzle puzzle{{5, 2}};
  const Options options;
  for (const auto make_counter : {plane_counter, frontier_counter}) {
    const Folder folder;
    fewest::detail::Meter meter(options);
    const auto counter = make_counter(puzzle, platform::Communicator::alone(), meter);
    support::save(folder.path / "piece", {}, counter->bytes_of(0));
    const support::StoredFile file(folder.path / "piece");
    EXPECT_FALSE(counter->load(0, file, 0, [](double /*fraction*/) { return false; }));
    EXPECT_TRUE(counter->load(0, file, 0, [](double /*fraction*/) { return true; }));
  }
}

TEST(Census, ASpentBudgetStopsALayerPartWay) {
  for (const Metric metric : metrics) {
    for (const auto make_counter : {plane_counter, frontier_counter}) {
      with_each_spent_budget([&](const Options& options, Status status) {
        fewest::detail::Meter meter(options);
        const auto counter = make_counter({{5, 2}, 0, metric}, platform::Communicator::alone(), meter);
        counter->start_at_goal();
        EXPECT_FALSE(counter->next_layer(Counts{1}, false));
        EXPECT_EQ(meter.stopped(), status);
      });
    }
  }
}

TEST(Checkpoint, ResumesByTheOtherMethodWhenTheMemoryHasChanged) {
  const Board goal({2, 5}, Goal::spiral);
  const Options scarce{.max_memory = 230'000};  // Just too little for the bit planes.
  for (const Metric metric : metrics) {
    const Folder folder;
    const Census whole = census(goal, {.metric = metric});
    const auto resume = [&](int depth, const Options& options, std::string_view algorithm) {
      const Census counted = census(goal, {.metric = metric, .depth = depth, .checkpoint = folder.path}, options);
      EXPECT_TRUE(counted);
      EXPECT_EQ(counted.algorithm, algorithm);
      EXPECT_EQ(counted.resumed_at, depth - 1);
      EXPECT_EQ(counted.counts, Counts(whole.counts.begin(), whole.counts.begin() + depth + 1));
      EXPECT_EQ(counted.stats.expanded, whole.counts[depth]);
    };
    ASSERT_TRUE(census(goal, {.metric = metric, .depth = 3, .checkpoint = folder.path}));
    resume(4, scarce, "frontier");
    resume(5, scarce, "frontier");
    resume(6, {}, "bit-planes");
    resume(7, scarce, "frontier");
    const CensusSettings to_the_end{.metric = metric, .checkpoint = folder.path};
    const Census finished = census(goal, to_the_end);
    EXPECT_EQ(finished.resumed_at, 7);
    EXPECT_EQ(finished.counts, whole.counts);
    EXPECT_EQ(census(goal, to_the_end, {.max_memory = 0}).farthest, whole.farthest);  // A finished one needs none.
  }
}

TEST(Checkpoint, OneThatNoMethodCanFitIsLeftAsItWas) {
  const Board goal({2, 5});
  for (const std::size_t first_memory : {1'000'000, 230'000}) {
    const Folder folder;
    const Census saved = census(goal, {.depth = 14, .checkpoint = folder.path}, {.max_memory = first_memory});
    ASSERT_TRUE(saved);
    const auto before = contents_of(folder);
    for (const std::optional<int> depth : {std::optional<int>(), {20}}) {
      const Census refused = census(goal, {.depth = depth, .checkpoint = folder.path}, {.max_memory = 5'000});
      EXPECT_EQ(refused.status, Status::memory_limit);
      EXPECT_EQ(refused.counts, saved.counts);
      EXPECT_EQ(refused.diagnostics.at(0).code, ErrorCode::too_large);
      EXPECT_EQ(contents_of(folder), before);
    }
  }
}

TEST(Checkpoint, DamageOrAnotherProblemIsRefusedByNameAndLeftUntouched) {
  const Folder folder;
  const CensusSettings settings{.checkpoint = folder.path};
  census(Board({2, 4}), settings, {.max_nodes = 100});
  const auto expect_refusal = [&](const Board& goal, ErrorCode code, const std::string& file) {
    const auto before = contents_of(folder);
    const Diagnostic refusal = refusal_of([&] { census(goal, settings); });
    EXPECT_EQ(refusal.code, code) << refusal.cause;
    EXPECT_EQ(refusal.file, (folder.path / file).string());
    EXPECT_EQ(contents_of(folder), before);
  };
  expect_refusal(Board({3, 3}), ErrorCode::mismatch, "census.fewest-checkpoint");
  expect_refusal(Board({2, 4}, Goal::first), ErrorCode::mismatch, "census.fewest-checkpoint");
  ASSERT_EQ(folder.files().size(), 2U);
  for (const auto& [file, content] : contents_of(folder)) {
    for (const std::size_t at : {std::size_t{9}, std::size_t{30}, content.size() - 12}) {
      folder.write(file, std::string(content).replace(at, 1, 1, static_cast<char>(content[at] ^ 4)));
      expect_refusal(Board({2, 4}), ErrorCode::damaged, file);
    }
    folder.write(file, content.substr(0, content.size() / 2));
    expect_refusal(Board({2, 4}), ErrorCode::damaged, file);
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
