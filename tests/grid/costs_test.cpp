// Costs without routes: one, a list and a matrix.
#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <tuple>

#include "helpers/maps.hpp"
#include "helpers/vector_targets.hpp"

namespace fewest::test {
namespace {

using namespace grid;

std::vector<Cell> places_on(const Map& map, support::Random& random, int count) {
  std::vector<Cell> places;
  while (std::ssize(places) < count)
    places.push_back(random.chance(0.9) ? open_cell(map, random) : any_cell(map, random));
  return places;
}

TEST(Costs, AMatrixAgreesWithDijkstraByEveryMethod) {
  support::Random random(46);
  std::map<std::string_view, int> methods;
  for (int trial = 0; trial < 250; ++trial) {
    Map map = any_map(random, 45);
    if (random.chance(0.4)) random.chance(0.7) ? add_weights(map, random) : add_patches(map, random);
    const Rules rules = any_rules(random);
    Router router(map, rules);
    for (int round = 0; round < 2; ++round, edit(map, random, map.has_weights())) {
      const auto starts = places_on(map, random, 1 + random.below(random.chance(0.5) ? 2 : 9));
      const auto goals =
          random.chance(0.3) ? starts : places_on(map, random, 1 + random.below(random.chance(0.5) ? 2 : 40));
      const Costs costs = router.matrix(starts, goals, {.threads = 1 + random.below(3U)});
      ASSERT_TRUE(costs) << trial;
      ASSERT_EQ(costs.values.size(), starts.size() * goals.size());
      ++methods[costs.algorithm];
      for (std::size_t row = 0; row < starts.size(); ++row) {
        const Reference reference(map, rules, {starts[row]});
        for (std::size_t col = 0; col < goals.size(); ++col)
          ASSERT_TRUE(Reference::same(costs.at(row, col), reference.at(goals[col]))) << trial << ' ' << costs.algorithm;
      }
    }
  }
  for (const char* method : {"labels", "jps", "cost-sweep", "sweep"}) EXPECT_GT(methods[method], 10) << method;
}

TEST(Costs, GroupsOfLinesAgreeWithDijkstraOnEveryVectorTarget) {
  for_each_vector_target([] {
    support::Random random(55);
    int by_groups = 0;
    for (int trial = 0; trial < 10; ++trial) {
      Map map = generate({20 + random.below(30), 20 + random.below(30), MapKind::random, random.below(1000U), 0.1});
      add_weights(map, random);
      const Rules rules = any_rules(random);
      Router router(map, rules);
      if (trial % 2 == 0) router.use(Index::build(map, rules));
      if (trial % 4 == 0) edit(map, random, true);
      const auto starts = places_on(map, random, 120 + random.below(9));
      const auto goals = places_on(map, random, static_cast<int>(starts.size()) + 4 - random.below(9));
      const Costs costs = router.matrix(starts, goals, {.threads = 2});
      by_groups += costs.algorithm == "group-sweep" ? 1 : 0;
      for (std::size_t row = 0; row < starts.size(); row += 5) {
        const Reference reference(map, rules, {starts[row]});
        for (std::size_t col = 0; col < goals.size(); ++col)
          ASSERT_TRUE(Reference::same(costs.at(row, col), reference.at(goals[col]))) << trial << ' ' << costs.algorithm;
      }
    }
    EXPECT_GE(by_groups, 5);
  });
}

TEST(Costs, ARouterKeepsAMatrixsCrossingsUntilAnEdit) {
  support::Random random(60);
  Map map(50, 50);
  for (int row = 0; row < map.rows(); ++row) map.fill_weight({{row, 0}, 1, map.cols()}, 2 + row % 5);
  const Rules rules{Diagonals::strict};
  Router router(map, rules);
  router.use(Index::build(map, rules));
  const auto peak_of_a_matrix = [&] {
    const auto places = places_on(map, random, 160);
    const Costs costs = router.matrix(places, places, {.threads = 1});
    EXPECT_EQ(costs.algorithm, "group-sweep");
    const Reference reference(map, rules, {places[3]});
    for (std::size_t col = 0; col < places.size(); ++col)
      EXPECT_TRUE(Reference::same(costs.at(3, col), reference.at(places[col])));
    return costs.stats.peak_bytes;
  };
  const std::size_t first = peak_of_a_matrix();
  EXPECT_LT(peak_of_a_matrix(), first);
  map.fill_weight({{0, 20}, 50, 10}, 9);
  EXPECT_GE(peak_of_a_matrix(), first);
}

TEST(Costs, AListHasTheCostsOfItsRoutes) {
  support::Random random(47);
  for (int trial = 0; trial < 60; ++trial) {
    Map map = any_map(random, 30);
    if (random.chance(0.3)) add_weights(map, random);
    const Rules rules = any_rules(random);
    std::vector<RouteQuery> queries(random.below(trial % 20 == 0 ? 3000U : 40U));
    for (RouteQuery& query : queries) query = {open_cell(map, random), any_cell(map, random), random.chance(0.2)};
    const Costs costs = Router(map, rules).costs(queries, {.threads = 2});
    ASSERT_TRUE(costs);
    Rules unprepared = rules;
    unprepared.prepare = Prepare::never;
    const std::vector<Route> routes = Router(map, unprepared).routes(queries);
    for (std::size_t i = 0; i < queries.size(); ++i)
      ASSERT_TRUE(Reference::same(costs.at(i), routes[i] ? routes[i].cost : infinity)) << trial << ", " << i;
  }
}

TEST(Costs, AMatrixChoosesRoutesWithoutWeightsAndFieldsWithThem) {
  support::Random random(48);
  Map map(150, 150);
  for (int row = 10; row < 140; row += 10) map.fill_open({{row, 20}, 3, 110}, false);
  const auto places = places_on(map, random, 20);
  Router router(map, {.diagonals = Diagonals::strict, .prepare = Prepare::never});
  EXPECT_EQ(router.matrix(places, places).algorithm, "jps");

  add_weights(map, random);
  Field field;
  router.field(places[0], field);
  EXPECT_LT(router.matrix(places, places).stats.expanded, 30 * field.stats.expanded);
  EXPECT_LT(router.matrix(places, places[0]).stats.expanded, 2 * field.stats.expanded);
  EXPECT_LT(router.matrix({0, 0}, {{0, 1}, {1, 1}}).stats.expanded, field.stats.expanded / 4);
}

TEST(Costs, AMatrixWithThousandsOfColumnsIsFloodedDespiteAnIndex) {
  support::Random random(58);
  for (const bool has_weights : {false, true}) {
    Map map = generate({60, 60, MapKind::rooms, 1, 0});
    if (has_weights) map.fill_weight({{20, 0}, 30, 60}, 3);
    const Rules rules{Diagonals::strict};
    Router router(map, rules);
    router.use(Index::build(map, rules));
    const auto starts = places_on(map, random, 24);
    const auto goals = places_on(map, random, 3000);
    const Costs costs = router.matrix(starts, goals);
    EXPECT_EQ(costs.algorithm, "cost-sweep");
    const Reference reference(map, rules, {starts[7]});
    for (std::size_t col = 0; col < goals.size(); ++col)
      ASSERT_TRUE(Reference::same(costs.at(7, col), reference.at(goals[col])));
  }
}

TEST(Costs, ThreadsShareTheBudgetOfNodes) {
  Map map = generate({301, 301, MapKind::braided, 1, 0.3});
  Router router(map, {.prepare = Prepare::never});
  const std::vector<RouteQuery> queries(16, {{1, 1}, {299, 299}});
  const std::uint64_t all = router.costs(queries, {.threads = 1}).stats.expanded;
  EXPECT_TRUE(router.costs(queries, {.max_nodes = 2 * all, .threads = 4}));
  EXPECT_EQ(router.costs(queries, {.max_nodes = all - 1, .threads = 4}).status, Status::node_limit);
}

TEST(Costs, TheBudgetsAreForTheWholeCall) {
  support::Random random(49);
  const std::atomic<bool> cancelled = true;
  for (const Prepare prepare : {Prepare::never, Prepare::always}) {
    for (const bool has_weights : {false, true}) {
      Map map = generate({60, 60, MapKind::rooms, 1, 0});
      if (has_weights) add_weights(map, random);
      const auto places = places_on(map, random, 30);
      Router router(map, {.prepare = prepare});
      for (const auto& [options, status] : {std::pair{Options{.max_time = 0}, Status::time_limit},
                                            std::pair{Options{.cancel = &cancelled}, Status::cancelled},
                                            std::pair{Options{.max_nodes = 200}, Status::node_limit},
                                            std::pair{Options{.max_memory = 5000}, Status::memory_limit}}) {
        const Costs costs = router.matrix(places, places, options);
        EXPECT_EQ(costs.status, status);
        EXPECT_TRUE(costs.values.empty());
      }
      const Costs alone = router.matrix(places, places, {.threads = 1});
      EXPECT_TRUE(router.matrix(places, places, {.max_memory = 2 * alone.stats.peak_bytes, .threads = 8}))
          << "threads that would crowd the memory give way";
    }
  }
}

TEST(Costs, ACostThatTheTableLacksIsRefused) {
  const Map map(9, 9);
  const std::vector<Cell> places{{0, 0}, {8, 8}};
  const Costs whole = Router(map).matrix(places, places);
  EXPECT_EQ(whole.at(0, 1), 16);
  EXPECT_THROW(std::ignore = whole.at(0, 2), Error);
  const std::atomic<bool> cancel = true;
  EXPECT_THROW(std::ignore = Router(map).matrix(places, places, {.cancel = &cancel}).at(0, 0), Error);
}

TEST(Costs, BadEndsAreRefused) {
  const Map map(3, 3);
  Router router(map);
  EXPECT_THROW(router.cost({0, 0}, {3, 0}), Error);
  EXPECT_THROW(router.costs(std::array{RouteQuery{{-1, 0}, {0, 0}}}), Error);
  EXPECT_THROW(router.matrix({0, 0}, std::vector<Cell>{}), Error);
  const std::vector<Cell> many(40'000);
  EXPECT_THROW(router.matrix(many, many), Error);
  EXPECT_TRUE(router.costs({}));
}

}  // namespace
}  // namespace fewest::test
