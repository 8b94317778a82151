#include <gtest/gtest.h>

#include <array>
#include <map>
#include <type_traits>

#include "grid/lengths.hpp"
#include "grid/router/step_costs.hpp"
#include "helpers/maps.hpp"

namespace fewest::test {
namespace {

using namespace grid;

static_assert(!std::is_constructible_v<Router, Map>, "a router must not be made from a temporary map");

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
  for (int trial = 0; trial < 400; ++trial) {
    Map map = any_map(random, 30);
    if (random.chance(0.2)) add_weights(map, random);
    const Rules rules = any_rules(random);
    Router router(map, rules, trial % 4 == 0 ? Method{Algorithm::astar} : Method{});
    const Cell start = open_cell(map, random);
    for (int round = 0; round < 3; ++round, map.set_open(any_cell(map, random), random.chance(0.5))) {
      const Reference reference(map, rules, {start});
      std::vector goals{any_cell(map, random)};
      for (int more = trial % 2 * random.below(60); more > 0; --more)
        if (const Cell cell = any_cell(map, random); reference.at(cell) == infinity) goals.push_back(cell);
      std::map<double, std::vector<Cell>> by_distance{{infinity, {}}};
      for (int row = 0; row < map.rows(); ++row)
        for (int col = 0; col < map.cols(); ++col)
          for (const Cell goal : goals)
            if (reference.at({row, col}) < infinity)
              by_distance[std::pow(row - goal.row, 2) + std::pow(col - goal.col, 2)].push_back({row, col});
      const Route route = router.nearest(start, goals);
      ASSERT_TRUE(reference.agrees(route, by_distance.begin()->second)) << trial;
      ASSERT_EQ(route.nearest, route && by_distance.begin()->first > 0);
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
        const Route route = Router(map, rules, {algorithm, visited}).route(starts, goals);
        const bool exact =
            algorithm != Algorithm::bfs || steps_cost_the_same(MapData::of(map), rules) || route.length() == 0;
        ASSERT_TRUE(exact ? reference.agrees(route, goals) : testing::AssertionResult(!route.optimal)) << trial;
      }
    }
  }
}

// IDA* has no visited set, so only a tiny map lets it finish, and then it always must.
TEST(Route, IdaStarAgreesWithDijkstra) {
  support::Random random(8);
  int found = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Map map = generate({3, 4, MapKind::random, random.below(1ULL << 40), 0.3});
    if (random.chance(0.3)) add_weights(map, random);
    const Rules rules{static_cast<Diagonals>(trial % 4)};
    const auto starts = some_cells(map, random);
    const Cell goal = open_cell(map, random);
    const Route route = Router(map, rules, {Algorithm::ida}).route(starts, goal);
    ASSERT_TRUE(Reference(map, rules, starts).agrees(route, {goal})) << trial;
    found += route.length() > 1 ? 1 : 0;
  }
  EXPECT_GT(found, 50);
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

TEST(Route, AMethodThatCannotServeNamesItsOption) {
  Map map(3, 3);
  const auto option_named = [](auto call) {
    try {
      call();
    } catch (const Error& fault) {
      return fault.diagnostic().code == ErrorCode::unsupported ? fault.diagnostic().remedies.at(0).option : "";
    }
    return std::string("no error");
  };
  Router jumper(map, {}, {Algorithm::jps});
  EXPECT_EQ(option_named([&] { jumper.observe([](EventKind, const event::Visit<Cell>&) {}); }), "algorithm");
  EXPECT_EQ(jumper.route({0, 0}, {2, 2}).algorithm, "jps");
  EXPECT_EQ(option_named([&] { return Router(map, {}, {Algorithm::ida, VisitedSet::hashed}); }), "visited");
  map.set_weight({1, 1}, 2);
  EXPECT_EQ(option_named([&] { jumper.route({0, 0}, {2, 2}); }), "algorithm");
}

TEST(Route, AnObservedRouterUsesThePlainestExactSearch) {
  Map map(4, 4);
  Router router(map);
  std::vector<Cell> taken;
  router.observe([&](EventKind kind, const event::Visit<Cell>& visit) {
    if (kind == EventKind::taken) taken.push_back(visit.state);
  });
  EXPECT_EQ(router.method(), (Method{Algorithm::bfs, VisitedSet::hashed}));
  EXPECT_EQ(router.route({0, 0}, {1, 0}).cost, 1);
  EXPECT_EQ(taken, (std::vector<Cell>{{0, 0}, {0, 1}, {1, 0}}));
  map.set_weight({2, 2}, 3);
  EXPECT_EQ(router.method().algorithm, Algorithm::dijkstra);
  router.observe({});
  EXPECT_EQ(router.method(), Method{});
}

// Nothing promises these counts, but a change to one should be meant: when it is, put the new number here.
TEST(Route, ExpandsAsManyNodesAsBefore) {
  std::vector<std::uint64_t> nodes;
  for (const MapKind kind : {MapKind::braided, MapKind::random}) {
    Map map = generate({201, 201, kind, 1, 0.1});
    map.set_open({1, 1}, true);
    map.set_open({199, 199}, true);
    for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict})
      nodes.push_back(
          Router(map, {.diagonals = diagonals, .prepare = Prepare::never}).route({1, 1}, {199, 199}).stats.expanded);
    for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict})
      nodes.push_back(
          Router(map, {.diagonals = diagonals, .prepare = Prepare::always}).route({1, 1}, {199, 199}).stats.expanded);
  }
  EXPECT_EQ(nodes, (std::vector<std::uint64_t>{2610, 3788, 1, 1, 341, 1279, 38, 44}));
}

}  // namespace
}  // namespace fewest::test
