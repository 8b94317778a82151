#include <gtest/gtest.h>

#include <array>
#include <type_traits>

#include "grid/plain.hpp"
#include "helpers/maps.hpp"

namespace fewest::test {
namespace {

using namespace grid;
using support::Algorithm;
using support::Visited;

static_assert(!std::is_constructible_v<Router, Map>, "a router must not be made from a temporary map");

Rules any_rules(support::Random& random) {
  return {static_cast<Diagonals>(random.below(4)),
          random.chance(0.5) ? std::numbers::sqrt2 : 1 + random.below(6) / 5.0};
}

std::vector<Cell> some_cells(const Map& map, support::Random& random) {
  std::vector<Cell> cells{open_cell(map, random)};
  while (random.chance(0.2)) cells.push_back(any_cell(map, random));
  return cells;
}

TEST(Route, AgreesWithDijkstraUnderEveryRuleWithEditsBetweenQueries) {
  support::Random random(6);
  for (int trial = 0; trial < 400; ++trial) {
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

TEST(Route, EveryGenericMethodAgreesWithDijkstra) {
  support::Random random(7);
  for (int trial = 0; trial < 60; ++trial) {
    Map map = any_map(random, 16);
    if (random.chance(0.3)) add_weights(map, random);
    const Rules rules = any_rules(random);
    const auto starts = some_cells(map, random);
    const auto goals = some_cells(map, random);
    const Reference reference(map, rules, starts);
    for (const Visited visited : {Visited::linear, Visited::ordered, Visited::hashed, Visited::ranked}) {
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
