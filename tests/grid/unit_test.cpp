// Kinds of ground, inflation and snapping, against a map that has them worked in plainly.
#include <gtest/gtest.h>

#include "grid/map_data.hpp"
#include "grid/router/step_costs.hpp"
#include "grid/terrain/wall_distances.hpp"
#include "helpers/units.hpp"

namespace fewest::test {
namespace {

using namespace grid;

TEST(Units, WallDistancesAreExact) {
  support::Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const int rows = 1 + random.below(40);
    const int cols = 1 + random.below(80);
    Map map(rows, cols);
    std::vector<Cell> walls(random.below(trial % 2 == 0 ? 4 : 60));
    for (Cell& wall : walls) map.set_open(wall = any_cell(map, random), false);
    const int reach = trial % 3 == 0 ? greatest_reach : 1 + random.below(20);
    const Options options;
    Meter meter(options);
    const BitGrid& open = MapData::of(map).open;
    const auto distances = squared_wall_distances(open, reach, meter).value();
    for (Cell cell; cell.row < rows; ++cell.row) {
      for (cell.col = 0; cell.col < cols; ++cell.col) {
        double least = std::pow(reach, 2);
        for (const Cell wall : walls)
          least = std::min(least, std::pow(wall.row - cell.row, 2) + std::pow(wall.col - cell.col, 2));
        ASSERT_EQ(distances[open.index(cell)], least) << trial;
      }
    }
  }
}

TEST(Units, EveryQueryFollowsTheRulesThroughEdits) {
  for (int seed = 0; seed < 250; ++seed) {
    SCOPED_TRACE(seed);
    support::Random random(seed);
    ChangingMap world(random, 45);
    Map& map = world.map;
    const std::array units{any_unit(random), any_unit(random)};
    std::array routers{Router(map, units[0]), Router(map, units[1])};
    for (int round = 0; round < 6; ++round, world.change(random)) {
      const Rules& rules = units[round % 2];
      Router& router = routers[round % 2];
      const PlainUnit plain(map, rules);
      const std::vector<Cell> starts = some_cells(map, random);
      const std::vector<Cell> goals{any_cell(map, random), open_cell(map, random)};
      const Reference reference = plain.from(starts);

      const Route route = router.route(starts, goals);
      ASSERT_TRUE(reference.agrees(route, plain.placed(goals)));
      ASSERT_TRUE(reference.agrees(Router(map, rules, {Algorithm::astar}).route(starts, goals), plain.placed(goals)));
      ASSERT_EQ(router.can_reach(starts, goals), static_cast<bool>(route));
      ASSERT_EQ(router.snap(goals[0]), plain.nearest_usable(goals[0]));
      if (route) {
        ASSERT_EQ(route.snapped, std::ranges::count(starts, route.waypoints.front()) == 0 ||
                                     std::ranges::count(goals, route.waypoints.back()) == 0);
      }

      Field field;
      router.field_to(goals, field);
      ASSERT_TRUE(plain.agrees(field, goals, true));

      const Costs costs = router.matrix(goals, starts);
      const Reference from_first = plain.from({goals[0]});
      for (std::size_t col = 0; col < starts.size(); ++col)
        ASSERT_TRUE(Reference::same(costs.at(0, col), from_first.at(plain.placed(starts)[col])));
      ASSERT_TRUE(Reference::same(router.cost(goals[0], starts[0]), costs.at(0, 0)));
    }
  }
}

TEST(Units, ABoatACartAndAScoutShareOneMap) {
  enum : GroundKind { grass, road, water };
  Map map(3, 5);
  map.fill_kind({{0, 0}, 1, 5}, road);
  map.fill_kind({{2, 0}, 1, 5}, water);
  constexpr Rules by_cart{.kind_weights = {{grass, 4}, {water, KindWeights::forbidden}}};
  Router cart(map, by_cart);
  Router boat(map, {.kind_weights = KindWeights({{water, 1}}, KindWeights::forbidden)});
  Router scout(map);
  EXPECT_EQ(cart.route({1, 0}, {1, 4}).cost, 9);
  EXPECT_EQ(cart.route({1, 0}, {2, 4}).status, Status::blocked_goal);
  EXPECT_EQ(boat.route({2, 0}, {2, 4}).cost, 4);
  EXPECT_EQ(scout.route({1, 0}, {2, 4}).cost, 5);
  EXPECT_FALSE(steps_cost_the_same(MapData::of(map), by_cart));
  EXPECT_THROW(Router(map, by_cart, {Algorithm::jps}), Error);

  map.set_kind({2, 2}, road);  // A ford.
  EXPECT_EQ(boat.route({2, 0}, {2, 4}).status, Status::unreachable);
  EXPECT_EQ(cart.route({1, 2}, {2, 2}).cost, 1);
  EXPECT_EQ(Map(map).kind({2, 2}), road);
}

TEST(Units, KindsComeFromAnArrayWholeOrNotAtAll) {
  Map map(1, 3);
  const std::array good{0, 7, 255};
  map.set_kinds(ArrayView(good.data(), 1, 3));
  for (const double bad : {256.0, -1.0, 0.5, std::nan("")}) {
    const std::array values{1.0, 1.0, bad};
    EXPECT_THROW(map.set_kinds(ArrayView(values.data(), 1, 3)), Error);
  }
  EXPECT_THROW(map.set_kinds(ArrayView(good.data(), 3, 1)), Error);
  EXPECT_THROW(map.set_kind({1, 0}, 1), Error);
  EXPECT_THROW(map.fill_kind({{0, 1}, 1, 3}, 1), Error);
  for (int col = 0; col < 3; ++col) EXPECT_EQ(map.kind({0, col}), good[col]);
}

TEST(Units, RulesOutOfRangeAreRefused) {
  const Map map(2, 2);
  for (const Inflation bad : {Inflation{-1, 2}, {std::nan(""), 2}, {1e6, 2}, {3, 0.5}, {3, infinity}})
    EXPECT_THROW(Router(map, {.inflate = bad}), Error);
  for (const double bad : {std::nan(""), 1e-12, 1e12}) EXPECT_THROW(Router(map, {.kind_weights = {{9, bad}}}), Error);
}

TEST(Units, AnIndexIsForOneInflationAndOneSetOfKindWeights) {
  Map map = generate({60, 60, MapKind::rooms, 1});
  map.fill_kind({{10, 10}, 20, 20}, 1);
  const Rules rules{.inflate = {3, 4}, .kind_weights = {{1, 2}}};
  const Index index = Index::build(map, rules);
  Router router(map, rules);
  router.use(index);
  const Route route = router.route({1, 1}, {57, 57});
  EXPECT_EQ(route.algorithm, "cost-sweep+landmarks");
  EXPECT_TRUE(PlainUnit(map, rules).from({{1, 1}}).agrees(route, {{57, 57}}));
  EXPECT_THROW(Router(map).use(index), Error);
  EXPECT_THROW(Router(map, {.inflate = {3, 5}, .kind_weights = {{1, 2}}}).use(index), Error);
  EXPECT_THROW(Router(map, {.inflate = {3, 4}, .kind_weights = {{1, 3}}}).use(index), Error);
  map.fill_kind({{40, 40}, 5, 5}, 1);
  EXPECT_THROW(Router(map, rules).use(index), Error);
}

TEST(Units, InflationKeepsToTheMemoryBudget) {
  const Map map = generate({300, 300, MapKind::rooms, 1});
  Router router(map, {.inflate = {4, 3}});
  EXPECT_EQ(router.route({1, 1}, {1, 2}, {.max_memory = 500'000}).status, Status::memory_limit);
  Router plain(map, {.inflate = {4, 3}}, {Algorithm::astar});
  EXPECT_EQ(plain.route({1, 1}, {1, 2}, {.max_memory = 500'000}).status, Status::memory_limit);
  EXPECT_TRUE(router.route({1, 1}, {1, 2}));
}

TEST(Units, EditsSoonStopUpdatingATerrainThatNoRouterUses) {
  Map map(100, 100);
  EXPECT_TRUE(Router(map, {.inflate = {10, 3}}).route({1, 1}, {1, 2}));
  map.set_open({50, 50}, false);
  EXPECT_EQ(MapData::of(map).caches.size(), 1U);
  for (int edit = 0; edit < 30; ++edit) map.set_open({50, 50}, edit % 2 == 0);
  EXPECT_TRUE(MapData::of(map).caches.empty());
}

TEST(Units, SnappingCrossesAWideWallAndFailsOnlyWithNoUsableCell) {
  Map map(5, 300);
  map.fill_open({{0, 0}, 5, 300}, false);
  Router router(map, {.snap = true});
  EXPECT_EQ(router.snap({2, 150}), std::nullopt);
  EXPECT_EQ(router.route({2, 150}, {2, 151}).status, Status::blocked_start);
  for (const Cell cell : {Cell{4, 20}, {0, 280}, {0, 20}}) map.set_open(cell, true);
  EXPECT_EQ(router.snap({2, 150}), (Cell{0, 20}));
  EXPECT_EQ(router.snap({2, 151}), (Cell{0, 280}));
  EXPECT_THROW(router.snap({5, 0}), Error);
}

}  // namespace
}  // namespace fewest::test
