// The choice of search and of index: the pure functions, and each branch of them on small maps.
#include <gtest/gtest.h>

#include <map>

#include "grid/router/query.hpp"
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
      {{.cells = 100, .has_weights = true, .index = IndexKind::hierarchy}, Search::bucket_astar},
      {{.cells = 100, .goals = 9}, Search::sweep},
      {{.cells = 100, .has_diagonals = true, .goals = 9}, Search::bucket_astar},
      {{.cells = huge, .goals = 9}, Search::two_bit_bfs},
      {{.cells = 100, .starts = 4, .goals = 4, .index = IndexKind::hierarchy}, Search::hierarchy},
      {{.cells = 100, .starts = 17, .index = IndexKind::hierarchy}, Search::jps},
      {{.cells = huge, .index = IndexKind::landmarks, .clutter = {huge, true}}, Search::jps_with_landmarks},
      {{.cells = huge, .clutter = {huge / 1000, false}}, Search::jps},
      {{.cells = huge, .clutter = {huge / 100, false}}, Search::two_bit_bfs},
      {{.cells = huge, .clutter = {huge / 100, true}}, Search::jps},
      {{.cells = huge, .clutter = {huge / 10, true}}, Search::bucket_astar}};
  for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_EQ(choose_search(cases[i].first, usual), cases[i].second) << i;

  EXPECT_EQ(probe_expansions({.cells = huge, .steps_apart = 20}, usual), 2048U);
  EXPECT_EQ(probe_expansions({.cells = huge, .steps_apart = 2000}, usual), 0U);
  EXPECT_EQ(probe_expansions({.cells = usual.large_map - 1, .steps_apart = 1}, usual), 0U);
}

TEST(Policy, BuildsAnIndexOnceItWillBeRepaid) {
  const IndexPlan plan{IndexKind::hierarchy, 1, 0.5};
  EXPECT_FALSE(is_worth_building({100, 1}, {}, plan, infinity));
  EXPECT_TRUE(is_worth_building({100, 3}, {}, plan, infinity));
  EXPECT_FALSE(is_worth_building({100, 3}, {}, plan, 1.5)) << "the query would not be answered in time";
  EXPECT_FALSE(is_worth_building({100, 3}, {10, true}, plan, infinity)) << "only ten are left";
  EXPECT_TRUE(is_worth_building({100, 3}, {10, false}, plan, infinity));
  EXPECT_TRUE(is_worth_building({10, 0.1}, {1000, true}, plan, infinity));
  EXPECT_FALSE(is_worth_building({10, 0.01}, {1'000'000, true}, plan, infinity)) << "too little is known yet";
  EXPECT_FALSE(is_worth_planning({2, 100}, {}, 1, {}));
  EXPECT_FALSE(is_worth_planning({100, 0.001}, {}, 1'000'000, {}));
  EXPECT_TRUE(is_worth_planning({100, 0.1}, {}, 1'000'000, {}));
}

// Thresholds drawn at random send small maps down the branches that are meant for huge ones.
TEST(Policy, EveryBranchAgreesWithDijkstra) {
  support::Random random(24);
  std::map<std::string_view, int> answers;
  for (int trial = 0; trial < 600; ++trial) {
    Thresholds thresholds;
    if (random.chance(0.2)) thresholds.most_goals_for_jumps = 0;
    if (random.chance(0.3)) thresholds.large_map = 0;
    thresholds.cells_per_probe_expansion = 16;
    thresholds.probe_expansions_per_step = 1;
    if (random.chance(0.6)) thresholds.huge_map = 0;
    if (random.chance(0.5)) thresholds.bytes_per_cell_of_astar = 0;
    if (random.chance(0.5)) thresholds.most_edges_for_a_hierarchy = random.chance(0.7) ? 1000 : 0;

    Map map = any_map(random, 40);
    Rules rules = any_rules(random);
    if (rules.prepare == Prepare::automatic) rules.prepare = Prepare::never;  // It would go by the clock.
    RouteFinder finder(MapHandle::of(map), rules, thresholds);
    for (int round = 0; round < 2; ++round) {
      const auto starts = some_cells(map, random);
      const Reference reference(map, rules, starts);
      for (int query = 0; query < 6; ++query) {
        const auto goals = some_cells(map, random);
        const Route route = finder.route({starts, goals}, {});
        ASSERT_TRUE(reference.agrees(route, goals)) << trial;
        answers[route.algorithm] += route ? 1 : 0;
      }
      for (int edits = 0; edits < 3; ++edits) map.set_open(any_cell(map, random), random.chance(0.7));
    }
  }
  for (const char* algorithm : {"hierarchy", "jps", "jps+landmarks", "astar", "sweep", "bfs"})
    EXPECT_GT(answers[algorithm], 50) << algorithm;
}

// The policy gives open maps landmarks, but a hierarchy must be right on any map.
TEST(Index, AHierarchyAgreesWithDijkstraOnEveryKindOfMap) {
  support::Random random(18);
  const Options options;
  int built = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Map map = any_map(random);
    const Rules rules{static_cast<Diagonals>(trial % 4)};
    Meter meter(options);
    RouteFinder finder(MapHandle::of(map), rules);
    const GridView view = finder.cache().view(meter).value();
    const auto hierarchy = Hierarchy::build(view, *finder.cache().jump_lines(view, meter), Lengths(rules), meter);
    if (!hierarchy) continue;  // Too much work.
    ++built;
    HierarchySearch search;
    const Cell start = open_cell(map, random);
    const Reference reference(map, rules, {start});
    for (int query = 0; query < 20 && map.is_open(start); ++query) {
      const Cell goal = open_cell(map, random);
      Route route;
      if (map.is_open(goal)) set_waypoints(route, search.route(*hierarchy, view, {&start, 1}, {&goal, 1}, meter), view);
      ASSERT_TRUE(reference.agrees(route, {goal})) << trial;
    }
  }
  EXPECT_GT(built, 50);
}

TEST(Index, IsSharedUntilAnEditAndThenBuiltAsEachRouterAsks) {
  Map map = generate({100, 100, MapKind::rooms, 1, 0});
  Router router(map);
  Router eager(map, {.prepare = Prepare::always});
  const auto algorithm_of = [](Router& which) { return which.route({0, 0}, {99, 99}).algorithm; };
  for (const bool open : {false, true}) {
    EXPECT_EQ(algorithm_of(router), "jps");
    EXPECT_EQ(algorithm_of(eager), "hierarchy");
    EXPECT_EQ(algorithm_of(router), "hierarchy");
    map.set_open({1, 1}, open);
  }
  map = Map(5, 5);
  EXPECT_EQ(router.route({0, 0}, {4, 4}).waypoints.size(), 3U);
}

TEST(Index, IsBuiltAutomaticallyOnceItsPriceIsRepaid) {
  const std::vector<Cell> starts{{0, 0}};
  const std::vector<Cell> goals{{99, 99}};
  for (const double price : {0.0, infinity}) {
    const Map map = generate({100, 100, MapKind::rooms, 1, 0});
    RouteFinder finder(MapHandle::of(map), {}, {.index_price_factor = price});
    for (int query = 0; query < 8; ++query)
      EXPECT_EQ(finder.route({starts, goals}, {}).algorithm, price == 0 && query > 3 ? "hierarchy" : "jps") << query;
  }
}

TEST(Index, LandmarksSurviveADoorThatShutsAndOpens) {
  Map map = generate({100, 100, MapKind::random, 1, 0.05});
  map.set_open({50, 50}, false);
  Router(map, {.diagonals = Diagonals::strict, .prepare = Prepare::always}).route({0, 0}, {99, 99});
  Router router(map, {Diagonals::strict});
  for (const bool open : {false, true, false, true}) {
    map.set_open({0, 0}, open);
    EXPECT_EQ(router.route({99, 99}, {{0, 0}, {99, 99}}).algorithm, "jps+landmarks");
  }
  map.set_open({50, 50}, true);
  EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "jps");
}

TEST(Index, ABudgetThatRunsOutWhilePreparingHoldsBackOnlyQueriesWithAsLittle) {
  const std::atomic<bool> cancelled = true;
  for (const Options& small : {Options{.max_time = 0}, Options{.max_memory = 40'000}, Options{.cancel = &cancelled}}) {
    const Map map = generate({100, 100, MapKind::rooms, 1, 0});
    Router router(map, {.prepare = Prepare::always});
    const Route first = router.route({0, 0}, {99, 99}, small);
    EXPECT_NE(first.algorithm, "hierarchy");
    EXPECT_EQ(static_cast<bool>(first), small.max_memory == 40'000) << "a query can do without the index's memory";
    EXPECT_LE(first.stats.peak_bytes, small.max_memory);
    if (first) {
      EXPECT_EQ(router.route({0, 0}, {99, 99}, small).stats.setup_seconds, 0) << "it is not tried again";
    }
    EXPECT_EQ(Router(map, {.prepare = Prepare::always}).route({0, 0}, {99, 99}).algorithm, "hierarchy");
  }
}

}  // namespace
}  // namespace fewest::test
