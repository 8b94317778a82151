// Indexes: each kind against Dijkstra, when routers build them, and how they follow edits.
#include <gtest/gtest.h>

#include <map>

#include "grid/router/route_finder.hpp"
#include "helpers/maps.hpp"
#include "helpers/vector_targets.hpp"

namespace fewest::test {
namespace {

using namespace grid;

Map rooms() { return generate({100, 100, MapKind::rooms, 1, 0}); }

// Convex blocks of every slope, whose stepped edges have many corners that a route heads straight at.
Map streets(support::Random& random, int side) {
  Map map(side, side);
  for (int blocks = 1 + random.below(10); blocks > 0; --blocks) {
    const Cell centre = any_cell(map, random);
    const double angle = random.below(314) / 100.0;
    const int length = 1 + random.below(side / 3);
    const int width = 1 + random.below(side / 6);
    for (Cell cell; cell.row < side; ++cell.row) {
      for (cell.col = 0; cell.col < side; ++cell.col) {
        const double down = cell.row - centre.row;
        const double across = cell.col - centre.col;
        if (std::abs(down * std::cos(angle) + across * std::sin(angle)) < length &&
            std::abs(across * std::cos(angle) - down * std::sin(angle)) < width)
          map.set_open(cell, false);
      }
    }
  }
  return map;
}

// Less memory gives labels for fewer cells, and then a hierarchy or nothing.
TEST(Index, OfEveryKindAndSizeGivesEveryCellItsDistance) {
  support::Random random(18);
  std::map<std::string_view, int> kinds;
  for (int trial = 0; trial < 300; ++trial) {
    const Map map = trial % 3 == 0 ? streets(random, 36) : any_map(random, 36);
    Rules rules = any_rules(random);
    rules.prepare = Prepare::never;
    Options options{.threads = 1};
    if (trial % 2 == 0) options.max_memory = std::size_t{10'000} + random.below(300'000U);
    const Index index = Index::build(map, rules, options);
    ASSERT_TRUE(index) << trial;
    ASSERT_LE(index.bytes(), options.max_memory) << trial;
    ASSERT_LE(index.stats.peak_bytes, options.max_memory) << trial;
    ++kinds[index.kind()];
    Router router(map, rules);
    router.use(index);
    for (int round = 0; round < 2; ++round) {
      const Cell start = open_cell(map, random);
      const Reference reference(map, rules, {start});
      for (int query = 0; query < (index.kind() == "none" ? 5 : map.rows() * map.cols()); ++query) {
        const Cell goal{query / map.cols() % map.rows(), query % map.cols()};
        ASSERT_TRUE(Reference::same(router.cost(start, goal), reference.at(goal))) << trial << ", " << query;
        if (query % 16 != 0) continue;
        ASSERT_TRUE(reference.agrees(router.route(start, goal), {goal})) << trial << ", " << query;
      }
    }
  }
  for (const char* kind : {"labels", "hierarchy", "none"}) EXPECT_GE(kinds[kind], 5) << kind;
}

TEST(Index, LandmarksAgreeWithDijkstraThroughEditsOnEveryVectorTarget) {
  for_each_vector_target([] {
    support::Random random(41);
    int steered = 0;
    for (int trial = 0; trial < 16; ++trial) {
      Map map = any_map(random, 60);
      add_weights(map, random);
      const Rules rules = any_rules(random);
      Router router(map, rules);
      router.use(Index::build(map, rules, {.max_memory = trial % 4 == 0 ? 500'000U : 60'000U, .threads = 1}));
      for (int round = 0; round < 5; ++round, edit(map, random, true)) {
        const auto starts = some_cells(map, random);
        const Reference reference(map, rules, starts);
        for (int query = 0; query < 5; ++query) {
          const auto goals = some_cells(map, random);
          const Route route = router.route(starts, goals);
          ASSERT_TRUE(reference.agrees(route, goals)) << trial << ", round " << round;
          steered += route.algorithm == "cost-sweep+landmarks" ? 1 : 0;
        }
      }
    }
    EXPECT_GT(steered, 150);
  });
}

TEST(Index, HubsAgreeWithDijkstraThroughEdits) {
  support::Random random(42);
  int from_outdated_labels = 0;
  for (int trial = 0; trial < 150; ++trial) {
    Map map = trial % 2 == 0 ? streets(random, 40) : any_map(random, 40);
    Rules rules = any_rules(random);
    rules.prepare = Prepare::never;
    Router router(map, rules);
    router.use(Index::build(map, rules, {.threads = 1}));
    for (int round = 0; round < 4; ++round) {
      const Cell cell = any_cell(map, random);
      map.set_open(cell, !map.is_open(cell));
      const auto starts = some_cells(map, random);
      const Reference reference(map, rules, starts);
      for (int query = 0; query < 15; ++query) {
        const auto goals = some_cells(map, random);
        const Route route = router.route(starts, goals);
        ASSERT_TRUE(reference.agrees(route, goals)) << trial << ", round " << round;
        from_outdated_labels += route.algorithm == "labels" ? 1 : 0;
      }
    }
  }
  EXPECT_GT(from_outdated_labels, 2000);
}

TEST(Index, AnEditLeavesTheValueAsItWas) {
  support::Random random(43);
  Map map(70, 70);
  add_weights(map, random);
  const Map original = map;
  const Index index = Index::build(map);
  Router router(map);
  router.use(index);
  map.fill_weight({{30, 0}, 1, 70}, 1e-4);
  for (int query = 0; query < 200; ++query) router.route({0, 0}, {69, 69});
  EXPECT_TRUE(Reference(map, {}, {{0, 0}}).agrees(router.route({0, 0}, {69, 69}), {{69, 69}}));
  EXPECT_THROW(Router(map).use(index), Error);

  Router on_the_original(original);
  on_the_original.use(index);
  const Route route = on_the_original.route({0, 0}, {69, 69});
  EXPECT_TRUE(Reference(original, {}, {{0, 0}}).agrees(route, {{69, 69}}));
  EXPECT_EQ(route.algorithm, "cost-sweep+landmarks");
}

// The second report comes part of the way through the repair.
TEST(Index, LandmarksOutliveACallbackThatThrowsDuringARepair) {
  Map map(300, 300);
  map.fill_weight({{0, 0}, 300, 300}, 5);
  const Options patient;
  Meter meter(patient);
  RouteFinder finder(MapHandle::of(map), {});
  const GridView view = finder.cache().view(meter).value();
  Landmarks landmarks(view.open);
  landmarks.grow_to(1);
  landmarks.advance(view, unlimited_work, 1, meter);
  map.set_weight({1, 15}, 1);  // It is next to the landmark.
  landmarks.on_cell_changed({1, 15}, true);

  int reports = 0;
  Options throwing;
  Meter impatient(throwing);
  impatient.progress.seconds = -1;  // The next report is due at once.
  throwing.progress = [&](const Progress&) {
    impatient.progress.seconds = -1;
    if (++reports == 2) throw Error("the caller's");
  };
  EXPECT_THROW(landmarks.advance(view, unlimited_work, 1, impatient), Error);
  landmarks.advance(view, unlimited_work, 1, meter);

  Landmarks fresh(view.open);
  fresh.grow_to(1);
  fresh.advance(view, unlimited_work, 1, meter);
  const std::size_t far = Tiling(view.open).border({19, 19}, north);
  EXPECT_EQ(landmarks.table(0)[far][3], fresh.table(0)[far][3]);
}

TEST(Index, ServesAgainOnceAnEditIsUndoneAndNotAfterAnAssignment) {
  Map map = rooms();
  Router router(map, {.prepare = Prepare::never});
  router.use(Index::build(map));
  const auto algorithm = [&] { return router.route({0, 0}, {99, 99}).algorithm; };
  const Cell on_the_way = router.route({0, 0}, {99, 99}).cells().at(1);
  map.set_open(on_the_way, false);
  for (int query = 0; query < 40; ++query) EXPECT_EQ(algorithm(), "jps");
  map.set_open(on_the_way, true);
  EXPECT_EQ(algorithm(), "labels");
  map.set_weight(on_the_way, 2);
  EXPECT_EQ(algorithm(), "jps+patches");
  map.set_weight(on_the_way, 1);
  EXPECT_EQ(algorithm(), "labels");
  map = Map(100, 100);
  EXPECT_EQ(router.route({0, 0}, {99, 99}).waypoints.size(), 3U);
  EXPECT_EQ(algorithm(), "jps");
}

TEST(Index, ThatWasGivenOutlivesOneThatIsBuiltInItsPlace) {
  Map map = rooms();
  const Index index = Index::build(map);
  Router builder(map, {.prepare = Prepare::always});
  Router other(map, {.prepare = Prepare::never});
  builder.use(index);
  other.use(index);
  const Cell door = other.route({0, 0}, {99, 99}).cells().at(1);
  map.set_open(door, false);
  builder.expect(1'000'000);
  int queries = 0;
  while (builder.route({0, 0}, {99, 99}).algorithm != "labels") ASSERT_LT(++queries, 10'000);
  EXPECT_GT(queries, 0);

  map.set_open(door, true);
  support::Random random(56);
  const Reference reference(map, {}, {{0, 0}});
  for (int query = 0; query < 50; ++query) {
    const Cell goal = open_cell(map, random);
    const Route route = other.route({0, 0}, goal);
    EXPECT_TRUE(reference.agrees(route, {goal}));
    EXPECT_EQ(route.algorithm, "labels");
  }
}

TEST(Index, LandmarksAreRepairedAsFarAsAQuerysMemoryAllows) {
  support::Random random(57);
  Map map(150, 150);
  for (int row = 0; row < map.rows(); ++row) map.fill_weight({{row, 0}, 1, map.cols()}, 2 + row % 5);
  Router router(map);
  router.use(Index::build(map));
  map.fill_weight({{70, 70}, 4, 4}, 1);
  const Options a_third_of_the_tables{.max_memory = 20 * LandmarkTables::bytes_of_one(MapData::of(map).open)};
  const Reference reference(map, {}, {{0, 0}});
  for (int query = 0; query < 40; ++query) {
    const Cell goal = any_cell(map, random);
    const Route route = router.route({0, 0}, goal, a_third_of_the_tables);
    EXPECT_TRUE(reference.agrees(route, {goal}));
    EXPECT_TRUE(query < 20 || route.algorithm == "cost-sweep+landmarks") << route.algorithm;
  }
}

TEST(Index, IsPreparedInHalfOfACallsTimeHoweverOftenTheCallAsks) {
  const Map map = rooms();
  RouteFinder finder(MapHandle::of(map), {});
  const auto has_labels_after = [&](double setup_seconds) {
    const Options options{.max_time = 1000};
    Meter meter(options);
    meter.stats.setup_seconds = setup_seconds;
    finder.prepare({Prepare::always}, meter);
    return finder.current_labels() != nullptr;
  };
  EXPECT_FALSE(has_labels_after(500));
  EXPECT_TRUE(has_labels_after(100));
}

TEST(Index, ComesSoonerForQueriesThatAreAnnouncedAfterAnEdit) {
  const auto searches_before_an_index = [](bool is_announced) {
    Map map = rooms();
    Router router(map);
    map.set_open(router.route({0, 0}, {99, 99}).cells().at(1), false);
    if (is_announced) router.expect(1'000'000);
    int searches = 0;
    while (searches < 10'000 && router.route({0, 0}, {99, 99}).algorithm == "jps") ++searches;
    return searches;
  };
  EXPECT_LT(searches_before_an_index(true), searches_before_an_index(false));
}

TEST(Index, ThatOneRouterBuildsServesTheOthers) {
  const Map map = rooms();
  const auto algorithm_with = [&](Prepare prepare) {
    return Router(map, {.prepare = prepare}).route({0, 0}, {99, 99}).algorithm;
  };
  EXPECT_EQ(algorithm_with(Prepare::automatic), "jps");
  EXPECT_EQ(algorithm_with(Prepare::always), "labels");
  EXPECT_EQ(algorithm_with(Prepare::automatic), "labels");
  EXPECT_EQ(algorithm_with(Prepare::never), "jps");
}

// The algorithm of each of many routes on a new map, with a wall put up or taken down every so often.
std::vector<std::string_view> automatic_run(bool has_weights, const Options& options, int edit_every = 0) {
  support::Random random(44);
  Map map = generate({61, 61, MapKind::braided, 1, 0.3});
  if (has_weights) add_weights(map = Map(61, 61), random);
  Router router(map);
  router.expect(1'000'000);
  std::vector<std::string_view> algorithms;
  for (int query = 1; query <= 400; ++query) {
    if (edit_every > 0 && query % edit_every == 0) map.set_open(any_cell(map, random), query % (2 * edit_every) == 0);
    const Route route = router.route(open_cell(map, random), open_cell(map, random), options);
    algorithms.push_back(route.algorithm);
  }
  return algorithms;
}

TEST(Index, IsBuiltAutomaticallyALittleAtATimeAndTheSameInEveryRun) {
  const auto plain = automatic_run(false, {});
  EXPECT_EQ(plain, automatic_run(false, {}));
  EXPECT_GT(std::ranges::count(plain, "jps"), 5);
  EXPECT_GT(std::ranges::count(plain, "hierarchy"), 5);
  EXPECT_EQ(plain.back(), "labels");

  const auto weighted = automatic_run(true, {});
  EXPECT_EQ(weighted, automatic_run(true, {}));
  EXPECT_EQ(weighted.front(), "cost-sweep");
  EXPECT_EQ(weighted.back(), "cost-sweep+landmarks");
}

TEST(Index, IsNotBuiltAutomaticallyInACallersTimeOrBetweenFrequentEdits) {
  EXPECT_EQ(std::ranges::count(automatic_run(false, {.max_time = 1000}), "jps"), 400);
  EXPECT_EQ(std::ranges::count(automatic_run(true, {.max_time = 1000}), "cost-sweep"), 400);
  const auto edited = automatic_run(false, {}, 2);
  EXPECT_EQ(std::ranges::count(edited, "hierarchy") + std::ranges::count(edited, "labels"), 0);
}

TEST(Index, ABudgetThatRunsOutWhilePreparingHoldsBackOnlyQueriesWithAsLittle) {
  const std::atomic<bool> cancelled = true;
  for (const Options& small : {Options{.max_time = 0}, Options{.max_memory = 40'000}, Options{.cancel = &cancelled}}) {
    const Map map = rooms();
    Router router(map, {.prepare = Prepare::always});
    const Route first = router.route({0, 0}, {99, 99}, small);
    EXPECT_NE(first.algorithm, "labels");
    EXPECT_EQ(static_cast<bool>(first), small.max_memory == 40'000) << "a query can do without the index's memory";
    EXPECT_LE(first.stats.peak_bytes, small.max_memory);
    if (first) {
      EXPECT_EQ(router.route({0, 0}, {99, 99}, small).stats.setup_seconds, 0) << "it is not tried again";
    }
    EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "labels");
  }
}

TEST(Index, IsNoneRatherThanLabelsForAFewCellsOfOpenGround) {
  Map map(200, 200);
  for (Cell cell; cell.row < map.rows(); ++cell.row)  // Four diamonds, whose corners see many of the others'.
    for (cell.col = 0; cell.col < map.cols(); ++cell.col)
      map.set_open(cell, std::abs(cell.row % 100 - 50) + std::abs(cell.col % 100 - 50) > 15);
  const Rules rules{Diagonals::strict};
  const Index whole = Index::build(map, rules);
  ASSERT_EQ(whole.kind(), "labels");
  EXPECT_EQ(Index::build(map, rules, {.max_memory = whole.bytes() * 2 / 3}).kind(), "none");
}

TEST(Index, IsEmptyIfItsBuildingIsStopped) {
  const std::atomic<bool> cancelled = true;
  const Map map = rooms();
  for (const auto& [options, status] : {std::pair{Options{.max_time = 0}, Status::time_limit},
                                        std::pair{Options{.cancel = &cancelled}, Status::cancelled}}) {
    const Index index = Index::build(map, {}, options);
    EXPECT_EQ(index.status, status);
    EXPECT_EQ(index.kind(), "none");
    EXPECT_THROW(index.save("unwritten.fewest-index"), Error);
    Router router(map);
    router.use(index);
    EXPECT_EQ(router.route({0, 0}, {99, 99}).algorithm, "jps");
  }
  EXPECT_TRUE(Index::build(map, {}, {.max_memory = 0}));
  EXPECT_TRUE(Index::build(Map(0, 0)));
  EXPECT_THROW(Index::build(map, {.diagonal_cost = 3}), Error);
}

}  // namespace
}  // namespace fewest::test
