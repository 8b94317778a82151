// The work of a weighted search must not depend on the weights' scale or spread.
#include <gtest/gtest.h>

#include "grid/router/route_finder.hpp"
#include "helpers/maps.hpp"

namespace fewest::test {
namespace {

using namespace grid;

constexpr int weighted_side = 120;

Map map_weighted_by(auto weight_at) {
  support::Random random(31);
  Map map(weighted_side, weighted_side);
  for (Cell cell; cell.row < map.rows(); ++cell.row)
    for (cell.col = 0; cell.col < map.cols(); ++cell.col)
      map.set_weight(cell, weight_at(cell, random) * (1 + random.below(1000) / 1000.0));
  return map;
}

// The route and the field are exact, and expand few cells twice.
void expect_little_rework(const Map& map) {
  const Options few_nodes{.max_nodes = 3 * weighted_side * weighted_side};
  const Cell goal{weighted_side - 1, weighted_side - 1};
  for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
    Router router(map, {diagonals});
    const Reference reference(map, {diagonals}, {{0, 0}});
    EXPECT_TRUE(reference.agrees(router.route({0, 0}, goal, few_nodes), {goal}));
    Router prepared(map, {.diagonals = diagonals, .prepare = Prepare::never});
    prepared.use(Index::build(map, {diagonals}, {.max_memory = 200'000}));
    EXPECT_TRUE(reference.agrees(prepared.route({0, 0}, goal, few_nodes), {goal}));
    Field field;
    router.field({0, 0}, field, few_nodes);
    EXPECT_TRUE(reference.agrees(field));
  }
}

TEST(Weights, OfAnyScaleTakeTheSameWork) {
  const auto expanded = [](double scale) {
    const Map map = map_weighted_by([&](Cell, support::Random&) { return scale; });
    expect_little_rework(map);
    return Router(map, {Diagonals::strict}).route({5, 5}, {100, 60}).stats.expanded;
  };
  const std::uint64_t usual = expanded(1);
  for (const int exponent : {-300, -64, 7, 64, 300}) EXPECT_EQ(expanded(std::ldexp(1, exponent)), usual) << exponent;
}

TEST(Weights, OfAnySpreadTakeLittleWork) {
  for (const double odd : {1e-90, 1e-20, 1e-4, 1e4, 1e12, 1e19, 1e90}) {
    SCOPED_TRACE(odd);
    expect_little_rework(map_weighted_by([&](Cell cell, support::Random&) { return cell == Cell{0, 60} ? odd : 1; }));
    expect_little_rework(map_weighted_by([&](Cell cell, support::Random&) { return cell.row < 60 ? odd : 1; }));
    expect_little_rework(map_weighted_by([&](Cell cell, support::Random&) { return cell.row == 3 ? odd : 1; }));
  }
  expect_little_rework(
      map_weighted_by([](Cell, support::Random& random) { return std::pow(10, random.below(160) - 80); }));
}

TEST(Weights, ATinyOneOffTheRouteLeavesItToTheSweep) {
  const Map map = map_weighted_by([](Cell cell, support::Random&) { return cell == Cell{0, 119} ? 1e-20 : 1; });
  EXPECT_EQ(Router(map, {Diagonals::strict}).route({0, 0}, {119, 119}).algorithm, "cost-sweep");
}

TEST(Weights, TinyOnesKeepRoutesAndJobsExact) {
  support::Random random(77);
  for (int trial = 0; trial < 200; ++trial) {
    Map map = any_map(random);
    add_weights(map, random);
    const auto lighten = [&] { map.fill_weight(any_block(map, random), std::pow(10, -11 - random.below(12))); };
    for (int blocks = 1 + random.below(3); blocks > 0; --blocks) lighten();
    const Rules rules = any_rules(random);
    const Cell start = open_cell(map, random), goal = open_cell(map, random);
    Router router(map, rules);
    const auto is_right = [&](const Route& route) {
      return Reference::same(route ? route.cost : infinity, Reference(map, rules, {start}).at(goal));
    };
    ASSERT_TRUE(is_right(router.route(start, goal))) << trial;
    RouteJob job = router.begin(start, goal);
    for (int slices = 0; !job.run({.max_nodes = 4}); ++slices)
      if (slices < 6) random.chance(0.3) ? lighten() : edit(map, random, true);
    ASSERT_TRUE(is_right(job.result())) << trial;
  }
}

TEST(Weights, HeavyGroundHasAsGoodAnEstimateAsLight) {
  Map map(200, 200);
  map.fill_weight({{0, 0}, 200, 200}, 3.25);
  map.set_weight({199, 0}, 0.001);
  map.set_open({199, 0}, false);
  const Route route = Router(map).route({100, 10}, {100, 190});
  EXPECT_EQ(route.cost, 180 * 3.25);
  EXPECT_LT(route.stats.expanded, 500U);
}

TEST(Weights, JumpingRoundPatchesAgreesWithDijkstraThroughEdits) {
  support::Random random(50);
  int jumped = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Map map = any_map(random, 50);
    add_patches(map, random);
    const Rules rules = any_rules(random);
    RouteFinder finder(MapHandle::of(map), rules, {.cells_per_cell_near_a_patch = 1});
    for (int round = 0; round < 3; ++round, edit(map, random, true)) {
      const auto starts = some_cells(map, random);
      const Reference reference(map, rules, starts);
      for (int query = 0; query < 15; ++query) {
        const auto goals = some_cells(map, random);
        const Route route = finder.route({starts, goals}, {});
        ASSERT_TRUE(reference.agrees(route, goals)) << trial << ", round " << round;
        jumped += route.algorithm == "jps+patches" ? 1 : 0;
      }
    }
  }
  EXPECT_GT(jumped, 6000);
}

TEST(Weights, APatchOfAnyWeightAcrossTheWayIsCrossedExactly) {
  for (const double weight : {1e-90, 1e-9, 0.02, 1 + 1e-7, 1e6, 1e15, 1e90}) {
    Map map(150, 150);
    map.fill_weight({{75, 0}, 1, 150}, weight);
    map.set_weight({75, 20}, weight * 0.999);
    for (const Prepare prepare : {Prepare::never, Prepare::always}) {
      const Rules rules{.diagonals = Diagonals::strict, .prepare = prepare};
      EXPECT_TRUE(
          Reference(map, rules, {{0, 140}}).agrees(Router(map, rules).route({0, 140}, {149, 100}), {{149, 100}}))
          << weight;
    }
  }
}

TEST(Weights, OneThatTheUnitCannotReachStillLeavesRoutesRight) {
  support::Random random(56);
  Map map = generate({60, 60, MapKind::random, 1, 0.03});
  map.set_open({0, 0}, false);
  const Rules rules{.diagonals = Diagonals::strict, .radius = 1, .prepare = Prepare::never};
  Router router(map, rules);
  for (const double weight : {1, 2, 1, 2}) {
    map.set_weight({0, 1}, weight);
    for (int query = 0; query < 10; ++query) {
      const Cell start = open_cell(map, random);
      const Cell goal = open_cell(map, random);
      ASSERT_TRUE(Reference(map, rules, {start}).agrees(router.route(start, goal), {goal})) << weight;
    }
  }
}

TEST(Weights, PatchesThatDoNotFitTheMemoryAreNotSoughtAgain) {
  Map map(400, 400);
  map.set_weight({7, 7}, 2);
  Router router(map, {.prepare = Prepare::never});
  const Options little{.max_memory = 90'000};
  EXPECT_EQ(router.route({0, 0}, {20, 20}, little).algorithm, "cost-sweep");
  EXPECT_EQ(router.route({0, 0}, {20, 20}, little).stats.setup_seconds, 0);
  EXPECT_EQ(router.route({0, 0}, {20, 20}).algorithm, "jps+patches");
}

TEST(Weights, AMapThatLosesItsLastOneJumpsAgain) {
  Map map(50, 50);
  Router router(map, {.prepare = Prepare::never});
  const auto algorithm = [&] { return router.route({0, 0}, {49, 49}).algorithm; };
  map.set_weight({7, 7}, 2);
  EXPECT_EQ(algorithm(), "jps+patches");
  map.set_weight({7, 7}, 1);
  EXPECT_EQ(algorithm(), "jps");
  map.set_weight({7, 7}, 2);
  map.set_open({7, 7}, false);
  EXPECT_EQ(algorithm(), "jps");
  map.set_open({7, 7}, true);
  EXPECT_EQ(algorithm(), "jps+patches");
}

}  // namespace
}  // namespace fewest::test
