// Jobs in slices of any size, with edits between them, against plain Dijkstra.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "grid/jobs/job_site.hpp"
#include "helpers/units.hpp"

namespace fewest::test {
namespace {

using namespace grid;

// These reach the searches for large and huge maps on small ones, and never let a repair give way to a flood.
Thresholds any_thresholds(support::Random& random) {
  Thresholds thresholds;
  if (random.chance(0.2)) thresholds.huge_map = 1;
  if (random.chance(0.2)) {
    thresholds.large_map = 1;
    thresholds.cells_per_probe_expansion = 4;
    thresholds.probe_expansions_per_step = 1;
  }
  if (random.chance(0.5)) thresholds.cells_per_cell_near_a_patch = 1;
  if (random.chance(0.7)) thresholds.share_of_a_flood_for_a_repair = 1e6;
  return thresholds;
}

Options any_slice(support::Random& random) {
  if (random.chance(0.1)) return {.max_time = 1e-9};
  return {.max_nodes = 1 + random.below(std::uint64_t{random.chance(0.7) ? 4U : 300U})};
}

// The route is one that nearest() would give: to a cell as near, and as cheap.
void expect_nearest(const Route& route, const Map& map, const Rules& rules, const std::vector<Cell>& starts,
                    const std::vector<Cell>& goals) {
  const PlainUnit plain(map, rules);
  const Reference reference = plain.from(starts);
  std::vector<Cell> targets = plain.placed(goals);
  const bool is_cut_off = std::ranges::none_of(targets, [&](Cell goal) { return reference.at(goal) < infinity; });
  if (is_cut_off) {
    std::map<double, std::vector<Cell>> by_nearness;
    for (Cell cell; cell.row < map.rows(); ++cell.row)
      for (cell.col = 0; cell.col < map.cols(); ++cell.col)
        for (const Cell goal : goals)
          if (reference.at(cell) < infinity)
            by_nearness[std::pow(cell.row - goal.row, 2) + std::pow(cell.col - goal.col, 2)].push_back(cell);
    if (!by_nearness.empty()) targets = by_nearness.begin()->second;
  }
  EXPECT_TRUE(reference.agrees(route, targets));
  EXPECT_EQ(route.nearest, route && is_cut_off);
}

TEST(Jobs, OpenRoutesEndRightForTheMapAsItThenIs) {
  std::set<std::string_view> resumed;
  int overtaken = 0;
  for (int seed = 0; seed < 700 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    support::Random random(seed);
    ChangingMap world(random, 90);
    const Rules rules = any_unit(random);
    const auto site = std::make_shared<grid::detail::JobSite>(MapHandle::of(world.map), rules, any_thresholds(random));
    struct Open {
      std::vector<Cell> starts, goals;
      bool or_nearest;
      RouteJob job{};
    };
    std::vector<Open> jobs;
    for (int count = 0; count < 3; ++count) {
      Open& open =
          jobs.emplace_back(Open{some_cells(world.map, random), some_cells(world.map, random), random.chance(0.25)});
      open.job = site->begin_route(open.starts, open.goals, open.or_nearest, {});
    }
    for (int edits_left = seed % 3 == 0 ? 0 : 25; !jobs.empty();) {
      const auto turn = jobs.begin() + random.below(static_cast<int>(jobs.size()));
      if (!turn->job.run(any_slice(random))) {
        resumed.insert(turn->job.result().algorithm);
        if (edits_left == 0 || !random.chance(0.8)) continue;
        --edits_left, ++overtaken;
        const Cell end = random.chance(0.5) ? turn->starts[0] : turn->goals[0];
        random.chance(0.1) ? world.map.set_open(end, !world.map.is_open(end)) : world.change(random);
        continue;
      }
      if (turn->or_nearest) {
        expect_nearest(turn->job.result(), world.map, rules, turn->starts, turn->goals);
      } else {
        const PlainUnit plain(world.map, rules);
        EXPECT_TRUE(plain.from(turn->starts).agrees(turn->job.result(), plain.placed(turn->goals)));
      }
      jobs.erase(turn);
    }
  }
  EXPECT_GT(overtaken, 1000);
  for (const char* name : {"jps", "jps+patches", "cost-sweep", "cost-sweep+landmarks", "astar", "sweep", "bfs"})
    EXPECT_TRUE(resumed.contains(name)) << name;
}

TEST(Jobs, FieldsEndRightAndAreThenRepaired) {
  std::set<std::string_view> resumed;
  for (int seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    support::Random random(seed);
    ChangingMap world(random, seed % 8 == 0 ? 130 : 60);
    const Rules rules = any_unit(random);
    const Thresholds thresholds = any_thresholds(random);
    const auto site = std::make_shared<grid::detail::JobSite>(MapHandle::of(world.map), rules, thresholds);
    const std::vector<Cell> ends = some_cells(world.map, random);
    const bool are_goals = random.chance(0.5);
    const double limit = random.chance(0.25) ? random.below(60) + 0.123 : infinity;
    int edits_left = 0;
    const auto change = [&] {
      random.chance(0.1) ? world.map.set_open(ends[0], !world.map.is_open(ends[0])) : world.change(random);
    };
    const auto pause = [&](const Field& field) {
      resumed.insert(field.algorithm);
      EXPECT_FALSE(field.at(ends[0]));
      if (random.chance(0.3) && edits_left-- > 0) change();
    };

    FieldJob job = site->begin_field({ends, are_goals, limit}, {});
    for (edits_left = seed % 3 == 0 ? 0 : 12; !job.run(any_slice(random));) pause(job.result());
    Field field = std::move(job.result());
    ASSERT_TRUE(PlainUnit(world.map, rules).agrees(field, ends, are_goals, limit));

    RouteFinder finder(MapHandle::of(world.map), rules, thresholds);
    for (int round = 0; round < 3; ++round) {
      change();
      for (edits_left = 3;; pause(field)) {
        advance_field(finder, field, round == 0 ? Options{} : any_slice(random), true);
        if (field.status != Status::time_limit && field.status != Status::node_limit) break;
      }
      ASSERT_TRUE(PlainUnit(world.map, rules).agrees(field, ends, are_goals, limit)) << round;
    }
  }
  for (const char* name : {"sweep", "bfs", "cost-sweep", "dijkstra"}) EXPECT_TRUE(resumed.contains(name)) << name;
}

TEST(Jobs, SlicesRepeatNoWork) {
  support::Random random(5);
  for (const bool has_weights : {false, true}) {
    Map map = generate({200, 200, MapKind::random, 3, 0.1});
    if (has_weights) add_weights(map, random);
    Router router(map, {.diagonals = Diagonals::strict, .prepare = Prepare::never, .snap = true});
    const Route whole = router.route({0, 0}, {199, 150});
    RouteJob job = router.begin({0, 0}, {199, 150});
    std::uint64_t slices = 1;
    for (; !job.run({.max_nodes = 7}); ++slices) EXPECT_EQ(job.result().status, Status::node_limit);
    EXPECT_EQ(job.result().cost, whole.cost);
    EXPECT_GT(slices, 10U);
    EXPECT_LE(job.result().stats.expanded, 7 * slices);
    EXPECT_LE(job.result().stats.expanded, whole.stats.expanded + whole.stats.expanded / 20);
  }
}

TEST(Jobs, EndThoughEverySliceIsFollowedByAnEdit) {
  for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
    Map map = generate({250, 250, MapKind::random, 3, 0.15});
    Router router(map, {.diagonals = diagonals, .snap = true});
    RouteJob route = router.begin({0, 0}, {249, 200});
    FieldJob field = router.begin_field({0, 0});
    support::Random random(1);
    int frames = 0;
    for (; !(route.has_ended() && field.has_ended()) && frames < 3000; ++frames) {
      route.run({.max_nodes = 40});
      field.run({.max_nodes = diagonals == Diagonals::none ? 400U : 40U});
      map.set_open(any_cell(map, random), random.chance(0.85));
    }
    EXPECT_TRUE(route.result());
    EXPECT_TRUE(field.result());
    EXPECT_GT(frames, 3);
  }
}

TEST(Jobs, EndThoughTheGoalKeepsOpeningAndClosing) {
  Map map(200, 200);
  support::Random random(2);
  add_weights(map, random);
  const Cell goal{190, 170};
  RouteJob job = Router(map, {.prepare = Prepare::never}).begin_nearest({0, 0}, goal);
  int slices = 0;
  for (; !job.run({.max_nodes = 20}) && slices < 500; ++slices) map.set_open(goal, slices % 2 == 1);
  EXPECT_GT(slices, 3);
  expect_nearest(job.result(), map, {}, {{0, 0}}, {goal});
}

TEST(Jobs, KeepTheirWorkThroughMoreEditsThanTheLogHoldsExactly) {
  Map map(200, 200);
  support::Random random(2);
  add_weights(map, random);
  Router router(map, {.prepare = Prepare::never});
  RouteJob route = router.begin({0, 0}, {100, 150});
  FieldJob field = router.begin_field({0, 0});
  for (int frame = 0; frame < 3; ++frame) {
    ASSERT_FALSE(route.run({.max_nodes = 20}));
    ASSERT_FALSE(field.run({.max_nodes = 20}));
    map.fill_open({{10 + 5 * frame, 15}, 2, 20}, false);
    for (int edit = 0; edit < 5000; ++edit) map.set_open({199, 199}, edit % 2 == 1);
  }
  route.run();
  field.run();
  const PlainUnit plain(map, {});
  EXPECT_TRUE(plain.from({{0, 0}}).agrees(route.result(), {{100, 150}}));
  EXPECT_TRUE(plain.agrees(field.result(), {{0, 0}}, false));

  map.fill_open({{195, 30}, 2, 2}, false);
  for (int edit = 0; edit < 5000; ++edit) map.set_open({199, 0}, edit % 2 == 1);
  RouteFinder finder(MapHandle::of(map), {}, {.share_of_a_flood_for_a_repair = 1e6});
  const std::uint64_t offers_of_a_flood = field.result().stats.generated;
  advance_field(finder, field.result(), {}, true);
  EXPECT_TRUE(PlainUnit(map, {}).agrees(field.result(), {{0, 0}}, false));
  EXPECT_LT(field.result().stats.generated, offers_of_a_flood / 5);
}

TEST(Jobs, HoldOnlyWhatTheyHaveTouched) {
  Map map(3000, 3000);
  map.fill_weight({{0, 0}, 1500, 3000}, 0.5);
  Router router(map, {.prepare = Prepare::never});
  std::vector<RouteJob> routes;
  std::vector<FieldJob> fields;
  for (int unit = 0; unit < 300; ++unit) {
    ASSERT_FALSE(routes.emplace_back(router.begin({unit, 9 * unit}, {2999, 1500})).run({.max_nodes = 5}));
    ASSERT_FALSE(fields.emplace_back(router.begin_field({unit, 9 * unit})).run({.max_nodes = 5}));
  }
  EXPECT_LT(routes.back().result().stats.peak_bytes, 20'000U);
  EXPECT_LT(fields.back().result().stats.peak_bytes, 20'000U);
}

TEST(Jobs, OutliveTheirRouterAndFollowAnAssignment) {
  Map map = generate({99, 99, MapKind::perfect, 1});
  RouteJob route = Router(map).begin({1, 1}, {97, 97});
  FieldJob field = Router(map).begin_field_to({97, 97});
  EXPECT_FALSE(route.run({.max_nodes = 3}));
  EXPECT_FALSE(field.run({.max_nodes = 3}));
  map = Map(10, 10);
  EXPECT_THROW(route.run(), Error);
  EXPECT_THROW(field.run(), Error);
  map = Map(100, 100);
  EXPECT_TRUE(route.run());
  EXPECT_TRUE(field.run());
  EXPECT_EQ(route.result().cost, 192);
  EXPECT_EQ(field.result().at({1, 1}), 192);

  map.set_open({97, 97}, false);  // A job that has ended keeps its answer.
  EXPECT_TRUE(route.run());
  EXPECT_TRUE(route.result());
}

TEST(Jobs, ACancelOrTheMemoryBudgetEndsThem) {
  Map map = generate({200, 200, MapKind::random, 3, 0.1});
  support::Random random(1);
  add_weights(map, random);
  Router router(map, {.prepare = Prepare::never, .snap = true});
  const std::atomic<bool> cancelled = true;
  for (const auto& [options, status] : {std::pair{Options{.max_nodes = 9, .cancel = &cancelled}, Status::cancelled},
                                        {{.max_nodes = 1, .cancel = &cancelled}, Status::cancelled},
                                        {{.max_nodes = 9, .max_memory = 100'000}, Status::memory_limit}}) {
    RouteJob route = router.begin({0, 0}, {199, 199});
    FieldJob field = router.begin_field({0, 0});
    while (!route.run(options)) continue;
    while (!field.run(options)) continue;
    EXPECT_EQ(route.result().status, status);
    EXPECT_EQ(field.result().status, status);
    router.repair(field.result());
    EXPECT_TRUE(field.result());
  }
  EXPECT_THROW(std::ignore = router.begin({0, 0}, {200, 0}), Error);
  EXPECT_TRUE(RouteJob().run());
  EXPECT_EQ(RouteJob().result().status, Status::cancelled);
}

TEST(Jobs, UseTheRoutersIndex) {
  const Map map = generate({99, 99, MapKind::rooms, 1});
  Router router(map, {.prepare = Prepare::never});
  router.use(Index::build(map));
  RouteJob job = router.begin({1, 1}, {97, 97});
  EXPECT_TRUE(job.run({.max_nodes = 1}));
  EXPECT_EQ(job.result().algorithm, "labels");
}

TEST(Repair, MendsOnlyWhatAnEditChanges) {
  for (const Diagonals diagonals : {Diagonals::none, Diagonals::strict}) {
    Map map(300, 300);
    Router router(map, {diagonals});
    Field field;
    router.field_to({0, 0}, field);
    const Stats fresh = field.stats;
    map.fill_open({{280, 200}, 4, 4}, false);
    EXPECT_TRUE(field.at({281, 201}));
    router.repair(field);
    EXPECT_TRUE(PlainUnit(map, {diagonals}).agrees(field, {{0, 0}}, true));
    EXPECT_LT(field.stats.generated, fresh.generated / 10);
    router.repair(field);
    EXPECT_EQ(field.stats.expanded, 0U);
  }
}

TEST(Repair, GoesOnFromABudgetAndFillsAfreshWhereItMust) {
  Map map = generate({120, 120, MapKind::rooms, 1, 0});
  const Rules rules{Diagonals::cut};
  Router router(map, rules);
  Field field;
  EXPECT_THROW(router.repair(field), Error);
  router.field({1, 1}, field, {.max_nodes = 10});
  EXPECT_EQ(field.status, Status::node_limit);
  router.repair(field);
  EXPECT_TRUE(PlainUnit(map, rules).agrees(field, {{1, 1}}, false));

  support::Random random(1);
  for (int edit = 0; edit < 6000; ++edit) map.set_weight(any_cell(map, random), 2 + edit % 7);
  router.repair(field);
  EXPECT_TRUE(PlainUnit(map, rules).agrees(field, {{1, 1}}, false));
  Router(map).repair(field);
  EXPECT_TRUE(PlainUnit(map, {}).agrees(field, {{1, 1}}, false));
}

TEST(Repair, HoldsPastTheLimitsOfTheSweeps) {
  Map strip(3, 60'000);  // Walls then make it longer than 16 bits can count.
  RouteFinder finder(MapHandle::of(strip), {}, {.share_of_a_flood_for_a_repair = 1e6});
  Field field;
  fill_field(finder, {std::array{Cell{0, 0}}, false, infinity}, field, {});
  for (int col = 2; col < 60'000; col += 10) strip.fill_open({{col / 10 % 2, col}, 2, 1}, false);
  advance_field(finder, field, {}, true);
  EXPECT_TRUE(Reference(strip, {}, {{0, 0}}).agrees(field));

  Map map(40, 40);
  const Rules rules{Diagonals::strict};
  Router router(map, rules);
  router.field({0, 0}, field);
  for (const double weight : {1e14, 1e30, 1.0}) {
    map.fill_weight({{20, 0}, 1, 40}, weight);
    router.repair(field);
    const Reference reference(map, rules, {{0, 0}});
    EXPECT_TRUE(Reference::same(field.at({39, 39}).value(), reference.at({39, 39})));
    EXPECT_EQ(field.source({39, 39}), 0U);
  }
}

}  // namespace
}  // namespace fewest::test
