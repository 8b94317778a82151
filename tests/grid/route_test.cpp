#include <gtest/gtest.h>

#include <array>
#include <map>
#include <type_traits>

#include "grid/hierarchy_search.hpp"
#include "grid/plain.hpp"
#include "grid/query.hpp"
#include "grid/terrain.hpp"
#include "helpers/maps.hpp"

namespace fewest::test {
namespace {

using namespace grid;

static_assert(!std::is_constructible_v<Router, Map>, "a router must not be made from a temporary map");

Rules any_rules(support::Random& random) {
  constexpr std::array radii{0.5, 1.0, std::numbers::sqrt2, 2.0, 2.5};
  return {.diagonals = static_cast<Diagonals>(random.below(4)),
          .diagonal_cost = random.chance(0.5) ? std::numbers::sqrt2 : 1 + random.below(6) / 5.0,
          .radius = random.chance(0.1) ? radii[random.below(radii.size())] : 0,
          .prepare = static_cast<Prepare>(random.below(3))};
}

std::vector<Cell> some_cells(const Map& map, support::Random& random) {
  std::vector<Cell> cells{open_cell(map, random)};
  for (const double more = random.chance(0.1) ? 0.9 : 0.1; random.chance(more);) cells.push_back(any_cell(map, random));
  return cells;
}

TEST(Route, AgreesWithDijkstraUnderEveryRuleWithEditsBetweenQueries) {
  support::Random random(6);
  for (int trial = 0; trial < 600; ++trial) {
    Map map = any_map(random, 50);
    if (random.chance(0.2)) add_weights(map, random);
    const Rules rules = any_rules(random);
    Router router(map, rules);
    for (int round = 0; round < 3; ++round) {
      const auto starts = some_cells(map, random);
      const Reference reference(map, rules, starts);
      for (int query = 0; query < 12; ++query) {
        const auto goals = some_cells(map, random);
        ASSERT_TRUE(reference.agrees(router.route(starts, goals), goals)) << "trial " << trial << ", round " << round;
      }
      for (int edits = random.below(6); edits > 0; --edits) map.set_open(any_cell(map, random), random.chance(0.5));
    }
  }
}

TEST(Route, NearestGoesAsNearAsPossibleAndThenAsCheaply) {
  support::Random random(17);
  for (int trial = 0; trial < 200; ++trial) {
    Map map = any_map(random, 30);
    if (random.chance(0.2)) add_weights(map, random);
    const Rules rules = any_rules(random);
    Router router(map, rules);
    const Cell start = open_cell(map, random);
    for (int round = 0; round < 3; ++round, map.set_open(any_cell(map, random), random.chance(0.5))) {
      const Cell goal = any_cell(map, random);
      const Reference reference(map, rules, {start});
      std::map<double, std::vector<Cell>> by_distance{{infinity, {}}};
      for (int row = 0; row < map.rows(); ++row)
        for (int col = 0; col < map.cols(); ++col)
          if (reference.at({row, col}) < infinity)
            by_distance[std::pow(row - goal.row, 2) + std::pow(col - goal.col, 2)].push_back({row, col});
      const Route route = router.nearest(start, goal);
      ASSERT_TRUE(reference.agrees(route, by_distance.begin()->second)) << trial;
      ASSERT_EQ(route.nearest, route && route.waypoints.back() != goal);
    }
  }
}

TEST(Route, AnUnreachableGoalFloodsTheMapOnce) {
  Map map = generate({60, 60, MapKind::random, 1, 0.1});
  for (int row = 0; row < 60; ++row) map.set_open({row, 30}, false);
  Router router(map, {.prepare = Prepare::never});
  EXPECT_GT(router.route({0, 0}, {59, 59}).stats.expanded, 0U);
  map.set_open({5, 5}, false);
  router.route({0, 0}, {59, 59});
  EXPECT_EQ(Router(map).route({59, 59}, {0, 0}).stats.expanded, 0U);
  for (int col = 25; col < 35; ++col) map.set_open({20, col}, true);
  EXPECT_TRUE(router.route({0, 0}, {59, 59}));
}

TEST(Route, RoutersShareAnIndexUntilAnEdit) {
  Map map = generate({100, 100, MapKind::rooms, 1, 0});
  Router router(map);
  EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "jps");
  EXPECT_EQ(Router(map, {.prepare = Prepare::always}).route({0, 0}, {99, 99}).algorithm, "hierarchy");
  EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "hierarchy");
  map.set_open({1, 1}, false);
  EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "jps");
  router.expect(1'000'000'000);
  for (int query = 0; query < 10'000; ++query) router.route({0, 99}, {99, 0});
  EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "hierarchy");
  map = Map(5, 5);
  EXPECT_EQ(router.route({0, 0}, {4, 4}).waypoints.size(), 3U);
}

// The router gives open maps landmarks, but a hierarchy must be right on any map.
TEST(Route, AHierarchyAgreesWithDijkstraOnEveryKindOfMap) {
  support::Random random(18);
  const Options options;
  HierarchySearch search;
  int built = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Map map = any_map(random);
    const Rules rules{static_cast<Diagonals>(trial % 4)};
    fewest::detail::Meter meter(options);
    const auto terrain = Terrain::of(map, rules);
    const auto index = Hierarchy::build(terrain->ground(), terrain->lines(meter), terrain->lengths(), meter);
    if (!index) continue;  // Too much work.
    ++built;
    const Cell start = open_cell(map, random);
    const Reference reference(map, rules, {start});
    for (int query = 0; query < 20 && map.is_open(start); ++query) {
      const Cell goal = open_cell(map, random);
      Route route;
      if (map.is_open(goal))
        set_waypoints(route, search.route(*index, terrain->ground(), {&start, 1}, {&goal, 1}, meter),
                      terrain->ground());
      ASSERT_TRUE(reference.agrees(route, {goal})) << trial;
    }
  }
  EXPECT_GT(built, 50);
}

TEST(Route, LandmarksSurviveADoorThatShutsAndOpens) {
  Map map = generate({100, 100, MapKind::random, 1, 0.05});
  map.set_open({50, 50}, false);
  Router router(map, {.diagonals = Diagonals::strict, .prepare = Prepare::always});
  for (const bool open : {true, false, true}) {
    map.set_open({99, 0}, open);
    EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "jps+landmarks");
  }
  map.set_open({50, 50}, true);
  EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "jps");
}

TEST(Route, AShortQueryOnAHugeMapTouchesLittle) {
  Map map(8000, 8000);
  for (int row = 3995; row < 4005; ++row) map.set_open({row, 4000}, false);
  for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
    const Route route = Router(map, {diagonals}).route({4000, 3990}, {4000, 4010});
    EXPECT_NEAR(route.cost, diagonals == Diagonals::none ? 30 : 10 + 10 * std::numbers::sqrt2, 1e-9);
    EXPECT_LT(route.stats.peak_bytes, 100'000U);
    EXPECT_EQ(route.stats.setup_seconds, 0);
  }
}

TEST(Route, AHugeMazeTakesUnderAByteACell) {
  const Map map = generate({2101, 2101, MapKind::perfect, 1});
  Field field;
  Router(map).field({0, 1}, field);
  for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
    const Route route = Router(map, {diagonals}).route({0, 1}, {2100, 2099});
    EXPECT_EQ(route.cost, field.at({2100, 2099}));
    EXPECT_LT(route.stats.peak_bytes, 2101U * 2101 / 2);
  }
}

// The closest calls are the convergents of its continued fraction, which fall on each side in turn.
TEST(Route, LengthsOrderRoutesAsTheSquareRootOfTwoDoes) {
  const Lengths lengths({Diagonals::strict});
  for (Length straight = 1, diagonal = 1, side = 1; diagonal < 10'000'000; side = -side) {
    EXPECT_GT((diagonal * lengths.diagonal - straight * lengths.straight) * side, 0) << straight;
    straight += 2 * std::exchange(diagonal, diagonal + straight);
  }
}

TEST(Route, EveryGenericMethodAgreesWithDijkstra) {
  support::Random random(7);
  for (int trial = 0; trial < 60; ++trial) {
    Map map = any_map(random, 16);
    if (random.chance(0.3)) add_weights(map, random);
    const Rules rules = any_rules(random);
    const auto starts = some_cells(map, random);
    const auto goals = some_cells(map, random);
    const Reference reference(map, rules, starts);
    for (const VisitedSet visited : {VisitedSet::linear, VisitedSet::ordered, VisitedSet::hashed, VisitedSet::ranked}) {
      for (const Algorithm algorithm :
           {Algorithm::bfs, Algorithm::bidirectional, Algorithm::dijkstra, Algorithm::astar}) {
        const Route route = route_plainly(map, rules, starts, goals, {algorithm, visited});
        const bool exact = algorithm >= Algorithm::dijkstra || steps_cost_the_same(map, rules) || route.length() == 0;
        ASSERT_TRUE(exact ? reference.agrees(route, goals) : testing::AssertionResult(!route.optimal)) << trial;
      }
    }
    const Route deepened = route_plainly(map, rules, starts, goals, {Algorithm::ida}, {.max_nodes = 5000});
    ASSERT_TRUE(deepened.status == Status::node_limit || reference.agrees(deepened, goals)) << trial;
  }
}

TEST(Route, EndsOnWallsOutsideOrTogether) {
  Map map(3, 3);
  map.set_open({1, 1}, false);
  Router router(map);
  EXPECT_EQ(router.route({1, 1}, {0, 0}).status, Status::blocked_start);
  EXPECT_EQ(router.route({0, 0}, {1, 1}).status, Status::blocked_goal);
  EXPECT_EQ(router.route({1, 1}, {1, 1}).status, Status::blocked_start);
  EXPECT_EQ(router.route({2, 2}, {2, 2}).waypoints, (std::vector<Cell>{{2, 2}}));
  EXPECT_EQ(router.route({{1, 1}, {0, 0}}, std::array{Cell{2, 2}, Cell{0, 2}}).cost, 2);
  EXPECT_THROW(router.route({0, 3}, {0, 0}), Error);
  EXPECT_THROW(router.route({0, 0}, {-1, 0}), Error);
  EXPECT_THROW(router.route(std::vector<Cell>{}, {0, 0}), Error);
  EXPECT_THROW(Router(map, {.diagonal_cost = 2.5}), Error);
}

TEST(Map, RefusesWhatItCannotHold) {
  EXPECT_THROW(Map(-1, 5), Error);
  EXPECT_THROW(Map(40'000, 40'000), Error);
  Map map(2, 2);
  EXPECT_THROW(map.set_open({2, 0}, true), Error);
  EXPECT_THROW(map.set_weight({0, 0}, std::nan("")), Error);
  for (const double wall : {0.0, -1.0, infinity}) {
    map.set_weight({0, 0}, 3);
    map.set_weight({0, 0}, wall);
    EXPECT_FALSE(map.is_open({0, 0}));
  }
}

}  // namespace
}  // namespace fewest::test
