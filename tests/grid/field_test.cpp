#include <gtest/gtest.h>

#include "helpers/maps.hpp"
#include "helpers/vector_targets.hpp"

namespace fewest::test {
namespace {

using namespace grid;

// Straight corridors, which the sweep is good at, so that only the distance can make it give up.
Map serpentine(int rows, int cols) {
  Map map(rows, cols);
  for (int row = 1; row < rows; row += 2)
    for (int col = 0; col < cols; ++col) map.set_open({row, col}, col == (row % 4 == 1 ? cols - 1 : 0));
  return map;
}

TEST(Field, EveryVectorTargetAgreesWithDijkstra) {
  for_each_vector_target([] {
    support::Random random(3);
    Field field;
    int swept = 0;
    for (int trial = 0; trial < 60; ++trial) {
      const Map map = any_map(random);
      Router router(map);
      const std::vector starts{open_cell(map, random), any_cell(map, random)};
      const double limit = random.chance(0.3) ? random.below(60) : infinity;
      router.field(starts, field, {}, limit);
      ASSERT_TRUE(Reference(map, {}, starts).agrees(field, limit)) << trial;
      swept += field.algorithm == "sweep" ? 1 : 0;
    }
    EXPECT_GT(swept, 20);
    EXPECT_LT(swept, 60);
  });
}

TEST(Field, WorkingOutItsSourcesHasBudgets) {
  const Map map(20, 20);
  Field field;
  Router(map).field({0, 0}, field);
  std::vector<std::int32_t> sources(400);
  EXPECT_EQ(field.copy_sources(ArrayView(sources.data(), 20, 20), {.max_nodes = 5}), Status::node_limit);
  EXPECT_EQ(sources.back(), -1);
  EXPECT_EQ(field.copy_sources(ArrayView(sources.data(), 20, 20)), Status::complete);
  EXPECT_EQ(sources.back(), 0);
}

TEST(Field, EveryRuleAgreesWithDijkstraOnEveryVectorTarget) {
  for_each_vector_target([] {
    support::Random random(4);
    Field field;
    int swept = 0;
    for (int trial = 0; trial < 120; ++trial) {
      Map map = any_map(random, 50);
      if (random.chance(0.7)) add_weights(map, random);
      Rules rules = any_rules(random);
      rules.prepare = Prepare::never;
      const std::vector starts{open_cell(map, random), any_cell(map, random)};
      const double limit = random.chance(0.3) ? random.below(60) + 0.00037 : infinity;
      Router router(map, rules);
      router.field(starts, field, {}, limit);
      const Reference reference(map, rules, starts);
      ASSERT_TRUE(reference.agrees(field, limit)) << trial;
      swept += field.algorithm == "cost-sweep" ? 1 : 0;
      const auto goals = some_cells(map, random);
      ASSERT_TRUE(reference.agrees(router.route(starts, goals), goals)) << trial;
    }
    EXPECT_GT(swept, 60);
  });
}

TEST(Field, ACrowdThatFollowsOneToItsGoalsGoesTheCheapestWay) {
  support::Random random(40);
  Field field;
  for (int trial = 0; trial < 200; ++trial) {
    Map map = any_map(random, 30);
    add_weights(map, random);
    Router router(map, {static_cast<Diagonals>(random.below(4))});
    const std::vector goals{open_cell(map, random), any_cell(map, random)};
    router.field_to(goals, field);
    Cell cell = open_cell(map, random);
    const Route route = router.route(cell, goals);
    ASSERT_EQ(field.at(cell).has_value(), static_cast<bool>(route)) << trial;
    EXPECT_NEAR(field.at(cell).value_or(0), route.cost, 1e-9 * route.cost) << trial;
    double walked = 0;
    for (auto next = field.next(cell); next; next = field.next(cell = *next))
      walked += map.weight(*next) * std::hypot(next->row - cell.row, next->col - cell.col);
    EXPECT_NEAR(walked, route.cost, 1e-9 * route.cost) << trial;
  }
}

TEST(Field, StaysExactAroundAndPast65535Steps) {
  for (const int rows : {317, 325, 327, 329, 401}) {
    const Map map = serpentine(rows, 400);
    Field field;
    Router router(map);
    router.field({0, 0}, field);
    const Reference reference(map, {}, {{0, 0}});
    ASSERT_TRUE(reference.agrees(field));
    const Cell farthest = field.summary().farthest.at(0);
    EXPECT_TRUE(reference.agrees(router.route({0, 0}, farthest), {farthest}));
  }
}

TEST(Field, IsEmptyUnlessComplete) {
  Map map(100, 100);
  map.set_open({0, 0}, false);
  Router router(map);
  Field field;
  EXPECT_FALSE(field.at({0, 0}));
  router.field({5, 5}, field);
  EXPECT_EQ(field.at({99, 99}), 188);
  router.field({0, 0}, field);
  EXPECT_EQ(field.status, Status::blocked_start);
  EXPECT_FALSE(field.at({99, 99}));
  router.field({5, 5}, field, {.max_nodes = 3});
  EXPECT_EQ(field.status, Status::node_limit);
  router.field({5, 5}, field, {.max_memory = 2000});
  EXPECT_EQ(field.status, Status::memory_limit);
  EXPECT_EQ(field.summary().reachable, 0U);
  EXPECT_THROW(router.field({5, 5}, field, {}, -1), Error);
}

TEST(Field, GoesIntoAnArrayWithAnyStrides) {
  Map map(2, 3);
  map.set_open({0, 1}, false);
  for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
    Field field;
    Router(map, {diagonals}).field({0, 0}, field);
    std::vector<double> by_rows(6);
    field.copy_distances(ArrayView(by_rows.data(), field.rows(), field.cols()));
    EXPECT_EQ(by_rows, (std::vector<double>{0, infinity, 4, 1, 2, 3}));
    std::vector<float> by_columns_upwards(6);
    field.copy_distances(ArrayView(&by_columns_upwards[1], 2, 3, -1, 2));
    EXPECT_EQ(by_columns_upwards, (std::vector<float>{1, 0, 2, std::numeric_limits<float>::infinity(), 3, 4}));
    EXPECT_THROW(field.copy_distances(ArrayView(by_rows.data(), 3, 2)), Error);
  }
}

// Here the sweep is about level with Dijkstra's algorithm, so giving it up late would double the work.
TEST(Field, IsNotBegunAgainWhenItsSweepIsFarAlong) {
  const Map map = generate({512, 512, MapKind::random, 1, 0.35});
  const Rules rules{Diagonals::strict};
  support::Random random(59);
  Router router(map, rules);
  Field field;
  for (int trial = 0; trial < 6; ++trial) {
    router.field(open_cell(map, random), field);
    EXPECT_EQ(field.algorithm, "cost-sweep") << trial;
  }
}

}  // namespace
}  // namespace fewest::test
