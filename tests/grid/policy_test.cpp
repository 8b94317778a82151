// The choice of search and of index: the pure functions, and each branch of them on small maps.
#include <gtest/gtest.h>

#include <map>

#include "grid/router/route_finder.hpp"
#include "helpers/maps.hpp"

namespace fewest::test {
namespace {

using namespace grid;

TEST(Policy, ChoosesBySizeWeightsGoalsAndClutter) {
  const Thresholds usual;
  const std::size_t huge = usual.huge_map;
  const std::vector<std::pair<QueryFacts, Search>> cases{
      {{.cells = 100}, Search::jps},
      {{.cells = 100, .has_weights = true}, Search::cost_sweep},
      {{.cells = 100, .has_weights = true, .has_landmarks = true}, Search::cost_sweep_with_landmarks},
      {{.cells = 100, .has_weights = true, .goals = 9, .has_landmarks = true}, Search::cost_sweep},
      {{.cells = 999, .has_weights = true, .patches = {9, 0.5}}, Search::jps_with_patches},
      {{.cells = 999, .has_weights = true, .patches = {99, 1}}, Search::cost_sweep},
      {{.cells = 999, .has_weights = true, .patches = {9, 0.001}}, Search::cost_sweep},
      {{.cells = 999, .has_weights = true, .has_landmarks = true, .patches = {9, 1}}, Search::jps_with_patches},
      {{.cells = 999, .has_weights = true, .has_landmarks = true, .patches = {9, 0.5}},
       Search::cost_sweep_with_landmarks},
      {{.cells = huge, .has_weights = true, .steps_apart = 20, .patches = {9, 1}}, Search::cost_sweep},
      {{.cells = 100, .goals = 9}, Search::sweep},
      {{.cells = 100, .has_diagonals = true, .goals = 9}, Search::cost_sweep},
      {{.cells = huge, .goals = 9}, Search::two_bit_bfs},
      {{.cells = 1000, .steps_apart = 20, .has_landmarks = true, .clutter = {250, true}}, Search::jps},
      {{.cells = 1000, .steps_apart = 200, .has_landmarks = true, .clutter = {250, true}},
       Search::cost_sweep_with_landmarks},
      {{.cells = huge, .has_landmarks = true, .clutter = {huge, true}}, Search::cost_sweep_with_landmarks},
      {{.cells = huge, .clutter = {huge / 1000, false}}, Search::jps},
      {{.cells = huge, .clutter = {huge / 100, false}}, Search::two_bit_bfs},
      {{.cells = huge, .clutter = {huge / 100, true}}, Search::jps},
      {{.cells = huge, .clutter = {huge / 10, true}}, Search::bucket_astar}};
  for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_EQ(choose_search(cases[i].first, usual), cases[i].second) << i;

  EXPECT_TRUE(hubs_serve(IndexKind::hierarchy, {.starts = 4, .goals = 4}, usual));
  EXPECT_FALSE(hubs_serve(IndexKind::hierarchy, {.starts = 17}, usual));
  EXPECT_TRUE(hubs_serve(IndexKind::labels, {.starts = 17}, usual));

  EXPECT_EQ(probe_expansions({.cells = huge, .steps_apart = 20}, usual), 2048U);
  EXPECT_EQ(probe_expansions({.cells = huge, .steps_apart = 2000}, usual), 0U);
  EXPECT_EQ(probe_expansions({.cells = usual.large_map - 1, .steps_apart = 1}, usual), 0U);
}

TEST(Policy, BuildsAnIndexOnceItWillBeRepaid) {
  const Investment plan{1000, 0.5};
  EXPECT_FALSE(repays(plan, {100, 1000}, {}, {}));
  EXPECT_TRUE(repays(plan, {100, 3000}, {}, {}));
  EXPECT_FALSE(repays(plan, {100, 3000}, {10, true}, {})) << "only ten are left";
  EXPECT_TRUE(repays(plan, {100, 3000}, {10, false}, {}));
  EXPECT_TRUE(repays(plan, {10, 100}, {1000, true}, {}));
  EXPECT_FALSE(repays(plan, {2, 1'000'000}, {1000, true}, {})) << "too little is known yet";
}

// Thresholds drawn at random send small maps down the branches that are meant for huge ones.
TEST(Policy, EveryBranchAgreesWithDijkstraThroughEditsAndBudgets) {
  support::Random random(24);
  std::map<std::string_view, int> answers;
  for (int trial = 0; trial < 700; ++trial) {
    Thresholds thresholds;
    if (random.chance(0.1)) thresholds.most_goals_for_jumps = 0;
    if (random.chance(0.3)) thresholds.large_map = 0;
    thresholds.cells_per_probe_expansion = 16;
    thresholds.probe_expansions_per_step = 1;
    if (random.chance(0.5)) thresholds.huge_map = 0;
    if (random.chance(0.5)) thresholds.bytes_per_cell_of_astar = 0;
    if (random.chance(0.5)) thresholds.cells_per_cell_near_a_patch = 1;
    if (random.chance(0.6)) thresholds.most_edges_for_a_hierarchy = random.chance(0.7) ? 1000 : 0;
    if (random.chance(0.2)) thresholds.most_islands_for_hubs = thresholds.most_islands_per_cell_for_hubs = -1;
    if (random.chance(0.5)) thresholds.jump_points_worth_landmarks = thresholds.jump_points_per_step = 0;
    if (random.chance(0.7)) thresholds.index_price_factor = random.chance(0.5) ? 0 : 0.05;

    Map map = any_map(random, 40);
    if (random.chance(0.3)) random.chance(0.5) ? add_weights(map, random) : add_patches(map, random);
    const bool edits_weights = map.has_weights() || random.chance(0.1);
    const Rules rules = any_rules(random);
    RouteFinder finder(MapHandle::of(map), rules, thresholds);
    for (int round = 0; round < 3; ++round, edit(map, random, edits_weights)) {
      const auto starts = some_cells(map, random);
      const Reference reference(map, rules, starts);
      for (int query = 0; query < 8; ++query) {
        const auto goals = some_cells(map, random);
        const Options budget =
            random.chance(0.1) ? Options{.max_memory = std::size_t{1000} << random.below(11)} : Options{};
        const Route route =
            finder.route({.starts = starts, .goals = goals, .occasion = Occasion{rules.prepare}}, budget);
        ASSERT_LE(route.stats.peak_bytes, budget.max_memory) << trial;
        if (route.status == Status::memory_limit && budget.max_memory != Options{}.max_memory) continue;
        ASSERT_TRUE(reference.agrees(route, goals)) << trial << ", round " << round;
        answers[route.algorithm] += route ? 1 : 0;
      }
    }
  }
  for (const char* algorithm :
       {"labels", "hierarchy", "jps", "jps+patches", "cost-sweep", "cost-sweep+landmarks", "astar", "sweep", "bfs"})
    EXPECT_GT(answers[algorithm], 50) << algorithm;
}

}  // namespace
}  // namespace fewest::test
