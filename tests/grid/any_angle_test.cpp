// Any-angle routes, against a plain visibility graph.
#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <numbers>

#include "grid/any_angle/corner_scan.hpp"
#include "grid/map_data.hpp"
#include "helpers/angles.hpp"

namespace fewest::test {
namespace {

using namespace grid;

Map map_drawn_as(const std::vector<std::string_view>& rows) {
  Map map(static_cast<int>(rows.size()), static_cast<int>(rows[0].size()));
  for (Cell cell; cell.row < map.rows(); ++cell.row)
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) map.set_open(cell, rows[cell.row][cell.col] == '.');
  return map;
}

// The plain graph takes the cube of the corners, so the larger maps are the emptier.
Map small_map(support::Random& random) {
  if (random.chance(0.8))
    return generate({1 + random.below(14), 1 + random.below(14), MapKind::random, random.below(1ULL << 40),
                     random.below(45) / 100.0});
  if (random.chance(0.4))
    return generate({3 + random.below(16), 3 + random.below(16), MapKind::braided, random.below(1ULL << 40), 0.5});
  Map map(1 + random.below(30), 40 + random.below(160));
  for (int blocks = random.below(14); blocks > 0; --blocks) map.fill_open(any_block(map, random), false);
  return map;
}

// A matrix answers a line's first few ends by single routes.
std::vector<Position> enough_for_a_flood(Position end) {
  std::vector ends(20, end);
  return ends;
}

Rules any_angle_rules(support::Random& random) {
  Rules rules = any_rules(random);
  rules.snap = random.chance(0.2);
  return rules;
}

// Long walls on a map that is wider than the first range of a scan.
Map vast_map(support::Random& random) {
  const bool is_tall = random.chance(0.5);
  Map map(is_tall ? 1400 : 40, is_tall ? 40 : 1400);
  for (int walls = 0; walls < 6; ++walls) {
    const int first = random.below(700), length = 1 + random.below(700), aside = random.below(40);
    map.fill_open(is_tall ? CellRect{{first, aside}, length, 1} : CellRect{{aside, first}, 1, length}, false);
  }
  return map;
}

ErrorCode code_thrown_by(auto call) {
  try {
    call();
  } catch (const Error& error) {
    return error.diagnostic().code;
  }
  return ErrorCode::no_answer;
}

// Each case is answered by the search and by the labels.
class AnyAngleSlip : public testing::TestWithParam<Prepare> {
 protected:
  static AnyAngleRoute route(const Map& map, Position from, Position to) {
    const AnyAngleRoute found = AnyAngleRouter(map, {.prepare = GetParam()}).route(from, to);
    EXPECT_TRUE(PlainAngles(map).agrees(found, {from}, {to}));
    return found;
  }
};
INSTANTIATE_TEST_SUITE_P(WithAndWithoutAnIndex, AnyAngleSlip, testing::Values(Prepare::never, Prepare::always));

using Positions = std::vector<Position>;

TEST_P(AnyAngleSlip, CornersInALineAreNoTurns) {
  const Map stairs = map_drawn_as({"......", ".#....", ".##...", ".###..", ".####.", "......"});
  EXPECT_EQ(route(stairs, {0.5, 0}, {5, 4.5}).waypoints, (Positions{{0.5, 0}, {0.5, 1.5}, {3.5, 4.5}, {5, 4.5}}));
  const Map posts = map_drawn_as({"..#...#..", ".........", "....#...."});
  EXPECT_EQ(route(posts, {0, 1}, {0, 7}).waypoints, (Positions{{0, 1}, {0.5, 1.5}, {0.5, 6.5}, {0, 7}}));
  const Map either_side = map_drawn_as({".#...#.", "...#..."});  // The one way through has no width.
  EXPECT_EQ(route(either_side, {0, 0}, {0, 6}).waypoints, (Positions{{0, 0}, {0.5, 0.5}, {0.5, 5.5}, {0, 6}}));
}

TEST_P(AnyAngleSlip, EndsMayBeOnAnEdgeOrACorner) {
  const Map map = map_drawn_as({"....", ".##.", ".##.", "...."});
  EXPECT_EQ(route(map, {0.5, 0.5}, {2.5, 2.5}).cost, 4);
  EXPECT_EQ(route(map, {0.5, 1.5}, {2.5, 1.5}).cost, 4);
  EXPECT_EQ(route(map, {0.5, 1}, {0.5, 2}).waypoints.size(), 2U);
  EXPECT_EQ(route(map, {1.5, 1.5}, {0, 0}).status, Status::blocked_start);
  EXPECT_EQ(route(map, {0, 0}, {1, 1.5}).status, Status::blocked_goal);
  EXPECT_EQ(route(map, {0, 0}, {0.5 + Position::grain, 1}).status, Status::blocked_goal);
}

TEST_P(AnyAngleSlip, NoRoutePassesBetweenCellsThatTouchDiagonally) {
  const Map closed = map_drawn_as({".#", "#."});
  EXPECT_EQ(route(closed, {0, 0}, {1, 1}).status, Status::unreachable);
  EXPECT_EQ(route(closed, {0.5, 0}, {0.5, 1}).status, Status::unreachable);
  EXPECT_EQ(route(closed, {0, 0.5}, {1, 0.5}).status, Status::unreachable);
  for (const Position side : {Position{0, 0}, Position{1, 1}})
    EXPECT_DOUBLE_EQ(route(closed, {0.5, 0.5}, side).cost, std::sqrt(0.5));  // An end there touches both.
  EXPECT_DOUBLE_EQ(route(map_drawn_as({"....", "..#.", ".#..", "...."}), {1, 1}, {2, 2}).cost, 2 + std::numbers::sqrt2);
}

TEST_P(AnyAngleSlip, ARouteMayRunAlongTheBorderButNotBehindAWallOnIt) {
  const Map map = map_drawn_as({".#.", "..."});
  EXPECT_EQ(route(map, {1.5, -0.5}, {1.5, 2.5}).cost, 3);
  EXPECT_EQ(route(map, {-0.5, 0.5}, {-0.5, 1.5}).cost, 3);
  EXPECT_EQ(route(map, {-0.5, 1}, {1, 1}).status, Status::blocked_start);
  EXPECT_EQ(route(map_drawn_as({".#."}), {0.5, 0}, {0.5, 2}).status, Status::unreachable);
}

TEST_P(AnyAngleSlip, TheStartMayBeTheGoal) {
  const Map map = map_drawn_as({".#", "#."});
  for (const Position end : {Position{0, 0}, Position{0.5, 0.5}, Position{-0.5, -0.5}, Position{1.25, 1}})
    EXPECT_EQ(route(map, end, end).waypoints, Positions{end});
  EXPECT_EQ(route(map, {0, 1}, {0, 1}).status, Status::blocked_start);
}

TEST(AnyAngle, RoundsItsEndsAndRefusesThoseOffTheMap) {
  const Map map(4, 5);
  AnyAngleRouter router(map);
  EXPECT_EQ(router.route({0, 0}, {3, 4}).cost, 5);
  EXPECT_EQ(router.route(Cell{0, 0}, std::vector<Cell>{{3, 4}, {0, 2}}).cost, 2);
  EXPECT_EQ(router.route({{0, 0}, {3, 0}}, {{3, 4}}).cost, 4);
  EXPECT_EQ(router.route({0.1, -0.501}, {1.0 / 512, 4.501}).waypoints,
            (Positions{{26.0 / 256, -0.5}, {1.0 / 256, 4.5}}));
  for (const double row : {-0.503, 3.503, 1e300, -infinity, std::nan("")})
    EXPECT_EQ(code_thrown_by([&] { router.route({row, 0}, {0, 0}); }), ErrorCode::outside_map) << row;
  EXPECT_EQ(code_thrown_by([&] { router.route({0, 0}, Positions{}); }), ErrorCode::missing_ends);
}

TEST(AnyAngle, RefusesWeightsButObeysForbiddenGround) {
  Map map(3, 3);
  map.set_kind({1, 1}, 7);
  const auto refuses = [&](const Rules& rules) {
    return code_thrown_by([&] { AnyAngleRouter(map, rules); }) == ErrorCode::unsupported &&
           code_thrown_by([&] { Index::build_any_angle(map, rules); }) == ErrorCode::unsupported;
  };
  EXPECT_TRUE(refuses({.inflate = {2, 3}}));
  EXPECT_TRUE(refuses({.kind_weights = {{7, 2}}}));
  AnyAngleRouter router(map, {.kind_weights = {{7, KindWeights::forbidden}}});
  EXPECT_DOUBLE_EQ(router.route({1, 0}, {1, 2}).cost, 1 + std::numbers::sqrt2);
  AnyAngleJob job = router.begin({1, 0}, {1, 2});
  map.set_weight({0, 0}, 2);
  EXPECT_TRUE(refuses({}));
  EXPECT_EQ(code_thrown_by([&] { router.route({1, 0}, {1, 2}); }), ErrorCode::unsupported);
  EXPECT_EQ(code_thrown_by([&] { router.matrix({1, 0}, {1, 2}); }), ErrorCode::unsupported);
  EXPECT_EQ(code_thrown_by([&] { job.run(); }), ErrorCode::unsupported);
}

TEST(AnyAngle, SightAgreesWithThePlainTest) {
  support::Random random(150);
  for (int round = 0; round < 300; ++round) {
    const Map map = small_map(random);
    const PlainAngles plain(map);
    AnyAngleRouter router(map);
    for (int query = 0; query < 150; ++query) {
      const Position from = any_position(map, random);
      Position to = any_position(map, random);
      if (random.chance(0.1)) to.row = from.row;
      if (random.chance(0.1)) to.col = from.col;
      ASSERT_EQ(router.in_sight(from, to), plain.sees(from, to)) << round << ", " << query;
    }
  }
}

TEST(AnyAngle, AScanWithARangeFindsAllThatIsWithinIt) {
  support::Random random(151);
  CornerScan scanner;
  int cut_short = 0;
  for (int round = 0; round < 2000; ++round) {
    const Map map = small_map(random);
    const Position at = any_position(map, random);
    const Spot from{static_cast<int>((at.row + 0.5) * 256), static_cast<int>((at.col + 0.5) * 256)};
    const int range = 1 + random.below(map.cols());
    const auto corners_within = [&](int limit) {
      std::vector<Corner> corners;
      for (const Sighting& seen : scanner.round(MapData::of(map).open, from, limit)) corners.push_back(seen.corner);
      return corners;
    };
    const std::vector<Corner> all = corners_within(CornerScan::any_range), near = corners_within(range);
    cut_short += scanner.was_cut_short() ? 1 : 0;
    for (const Corner corner : near) ASSERT_EQ(std::ranges::count(all, corner), 1) << round;
    for (const Corner corner : all)
      ASSERT_TRUE(std::ranges::count(near, corner) == 1 ||
                  (scanner.was_cut_short() && distance(from, corner.spot()) > range))
          << round;
  }
  EXPECT_GT(cut_short, 200);
}

TEST(AnyAngle, AgreesWithThePlainGraphThroughEdits) {
  support::Random random(152);
  std::map<std::string_view, int> answered_by;
  for (int round = 0; round < 500; ++round) {
    Map map = small_map(random);
    const Rules rules = any_angle_rules(random);
    AnyAngleRouter router(map, rules);
    if (random.chance(0.3)) router.use(Index::build_any_angle(map, rules));
    const bool only_blocks = random.chance(0.5);
    for (int version = 0; version < 4; ++version) {
      const PlainAngles plain(map, rules);
      for (int query = 0; query < 5; ++query) {
        const std::vector<Position> from = some_positions(map, random), to = some_positions(map, random);
        const bool or_nearest = random.chance(0.3);
        const AnyAngleRoute route = or_nearest ? router.nearest(from, to) : router.route(from, to);
        ASSERT_TRUE(plain.agrees(route, from, to, or_nearest)) << round << ", " << version << ", " << query;
        ASSERT_TRUE(random.chance(0.9) || router.can_reach(from, to) == (route && !route.nearest)) << round;
        ++answered_by[route.algorithm];
      }
      only_blocks ? map.set_open(any_cell(map, random), false) : edit(map, random, false);
      if (random.chance(0.05)) map = small_map(random);
    }
  }
  for (const char* algorithm : {"sight", "regions", "taut-astar", "corner-labels"})
    EXPECT_GT(answered_by[algorithm], 50) << algorithm;
}

TEST(AnyAngle, WidensItsScansForALongWayRound) {
  support::Random random(153);
  int long_ways_round = 0;
  for (int round = 0; round < 24; ++round) {
    Map map = vast_map(random);
    AnyAngleRouter router(map, {.prepare = round % 2 == 0 ? Prepare::never : Prepare::always});
    for (int query = 0; query < 8; ++query) {
      const PlainAngles plain(map);
      const Position from = open_cell(map, random);
      const Position to =
          map.rows() > map.cols() ? Position{from.row, random.below(40)} : Position{random.below(40), from.col};
      const AnyAngleRoute route = router.route(from, to);
      ASSERT_TRUE(plain.agrees(route, {from}, {to})) << round << ", " << query;
      for (const double cost : router.matrix(from, enough_for_a_flood(to)).values)
        ASSERT_TRUE(Reference::same(cost, route ? route.cost : infinity));
      AnyAngleJob job = router.begin(from, to);
      while (!job.run({.max_nodes = 1})) continue;
      ASSERT_TRUE(Reference::same(job.result().cost, route.cost));
      long_ways_round += route.cost > 256 ? 1 : 0;
    }
  }
  EXPECT_GT(long_ways_round, 10);
}

// These maps are too large for the plain graph. The labels and the search have only their scans in common.
TEST(AnyAngle, EachKindOfIndexAgreesWithTheSearchOnLargerMaps) {
  support::Random random(154);
  std::map<std::string_view, int> kinds;
  for (int round = 0; round < 40; ++round) {
    const Map map = any_map(random, 90);
    Index index = Index::build_any_angle(map);
    if (round % 2 == 1) index = Index::build_any_angle(map, {}, {.max_memory = index.stats.peak_bytes * 9 / 10});
    ++kinds[index.kind()];
    AnyAngleRouter searching(map, {.prepare = Prepare::never}), indexed(map, {.prepare = Prepare::never});
    indexed.use(index);
    for (int query = 0; query < 100; ++query) {
      const std::vector<Position> from = some_positions(map, random), to = some_positions(map, random);
      const AnyAngleRoute expected = searching.route(from, to), route = indexed.route(from, to);
      ASSERT_EQ(route.status, expected.status) << round << ", " << query;
      ASSERT_TRUE(Reference::same(route.cost, expected.cost)) << round << ", " << query;
    }
  }
  EXPECT_GT(kinds["corner-labels"], 10);
  EXPECT_GT(kinds["corner-graph"], 5);
}

TEST(AnyAngle, MatricesAndBatchesAgreeWithThePlainGraph) {
  support::Random random(155);
  for (int round = 0; round < 200; ++round) {
    Map map = small_map(random);
    const Rules rules = any_angle_rules(random);
    AnyAngleRouter router(map, rules);
    const Options options{.threads = 1 + random.below(3U)};
    for (int version = 0; version < 2; ++version, edit(map, random, false)) {
      std::vector<Position> from(1 + random.below(7)), to(1 + random.below(14));
      for (Position& end : from) end = any_position(map, random);
      for (Position& end : to) end = any_position(map, random);
      if (random.chance(0.3)) to = from;
      std::vector<AnyAngleQuery> queries;
      for (const Position start : from)
        for (const Position goal : to) queries.push_back({start, goal});
      const Costs matrix = router.matrix(from, to, options), costs = router.costs(queries, options);
      const std::vector<AnyAngleRoute> routes = router.routes(queries, options);
      ASSERT_TRUE(matrix && costs && matrix.rows == from.size() && matrix.cols == to.size());
      const PlainAngles plain(map, rules);
      for (std::size_t at = 0; at < queries.size(); ++at) {
        ASSERT_TRUE(at % 5 != 0 || plain.agrees(routes[at], {queries[at].start}, {queries[at].goal})) << round;
        ASSERT_TRUE(Reference::same(matrix.values[at], routes[at] ? routes[at].cost : infinity)) << round << ", " << at;
        ASSERT_TRUE(Reference::same(costs.values[at], matrix.values[at])) << round << ", " << at;
      }
    }
  }
}

// The first is filled by a route for each pair, and the second by floods.
TEST(AnyAngle, AMatrixExpandsNoMoreThanItsRoutesWithFewEndsAndFarLessWithMany) {
  const Map map = generate({200, 200, MapKind::random, 1, 0.1});
  support::Random random(160);
  const auto share_of_the_nodes = [&](std::size_t goals) {
    std::vector<Position> from(6), to(goals);
    for (Position& end : from) end = open_cell(map, random);
    for (Position& end : to) end = open_cell(map, random);
    std::vector<AnyAngleQuery> queries;
    for (const Position start : from)
      for (const Position goal : to) queries.push_back({start, goal});
    AnyAngleRouter router(map, {.prepare = Prepare::never});
    const Costs matrix = router.matrix(from, to), costs = router.costs(queries);
    EXPECT_TRUE(std::ranges::equal(matrix.values, costs.values, Reference::same));
    return static_cast<double>(matrix.stats.expanded) / static_cast<double>(costs.stats.expanded);
  };
  EXPECT_LT(share_of_the_nodes(6), 1.1);
  EXPECT_LT(share_of_the_nodes(300), 0.4);
}

TEST(AnyAngle, PreparesByItselfOnlyOnceThatRepays) {
  Map map = generate({120, 120, MapKind::rooms, 1, 0.2});
  support::Random random(156);
  AnyAngleRouter router(map);
  const auto queries_until_labels = [&] {
    int queries = 1;
    while (router.route(open_cell(map, random), open_cell(map, random)).algorithm != "corner-labels" &&
           queries < 100'000)
      ++queries;
    return queries;
  };
  const int at_first = queries_until_labels();
  EXPECT_GT(at_first, 20);
  EXPECT_LT(at_first, 100'000);
  Cell wall = any_cell(map, random);
  while (map.is_open(wall)) wall = any_cell(map, random);
  map.set_open(wall, true);
  EXPECT_GT(queries_until_labels(), 20);
}

TEST(AnyAngle, AnIndexServesAgainOnceAnEditIsUndone) {
  Map map = map_drawn_as({".....", ".###.", ".....", "....."});
  AnyAngleRouter router(map, {.prepare = Prepare::never});
  router.use(Index::build_any_angle(map));
  const auto algorithm = [&] { return router.route({0, 1}, {2, 1}).algorithm; };
  map.set_open({3, 4}, false);
  EXPECT_EQ(algorithm(), "corner-labels");
  map.set_open({1, 3}, true);
  EXPECT_EQ(algorithm(), "taut-astar");
  map.set_open({1, 3}, false);
  EXPECT_EQ(algorithm(), "corner-labels");
  map.set_open({0, 0}, false);  // Each leg is still in sight, but the route would turn between two walls.
  EXPECT_EQ(router.route({0, 1}, {2, 1}).waypoints[1], Position(0.5, 3.5));
}

TEST(AnyAngle, StopsAtEachBudgetAndThenGoesOnAsBefore) {
  const Map map = generate({101, 101, MapKind::braided, 1, 0.3});
  const Position from{1, 1}, to{99, 99};
  const AnyAngleRoute whole = AnyAngleRouter(map).route(from, to);
  const std::atomic<bool> cancel = true;
  const std::array<std::pair<Options, Status>, 4> budgets{{{{.max_time = 0}, Status::time_limit},
                                                           {{.max_nodes = 20}, Status::node_limit},
                                                           {{.max_memory = 20'000}, Status::memory_limit},
                                                           {{.cancel = &cancel}, Status::cancelled}}};
  AnyAngleRouter router(map, {.prepare = Prepare::never});
  for (const auto& [options, status] : budgets) {
    const AnyAngleRoute stopped = router.route(from, to, options);
    EXPECT_EQ(stopped.status, status);
    EXPECT_TRUE(stopped.waypoints.empty() && stopped.stats.expanded <= options.max_nodes &&
                stopped.stats.peak_bytes <= options.max_memory);
    EXPECT_EQ(router.matrix(from, to, options).status, status);
    EXPECT_EQ(router.route(from, to).waypoints, whole.waypoints);
  }
  const Options stops_in_the_flood{.max_nodes = router.matrix(from, enough_for_a_flood(to)).stats.expanded - 100};
  EXPECT_EQ(router.matrix(from, enough_for_a_flood(to), stops_in_the_flood).status, Status::node_limit);
  EXPECT_EQ(Index::build_any_angle(map, {}, {.cancel = &cancel}).status, Status::cancelled);
  EXPECT_EQ(Index::build_any_angle(map, {}, {.max_memory = 20'000}).kind(), "none");
}

TEST(AnyAngle, WhatEarlierQueriesLeftNeverSpendsALaterOnesMemory) {
  const Map map = generate({101, 101, MapKind::braided, 1, 0.3});
  support::Random random(157);
  AnyAngleRouter used(map, {.prepare = Prepare::never});
  for (int query = 0; query < 200; ++query) {
    const Cell from = open_cell(map, random), to = open_cell(map, random);
    const AnyAngleRoute fresh = AnyAngleRouter(map, {.prepare = Prepare::never}).route(from, to);
    ASSERT_EQ(used.route(from, to, {.max_memory = fresh.stats.peak_bytes}).status, fresh.status) << query;
  }
}

TEST(AnyAngle, AnIndexNeverSpendsTheMemoryThatASearchWouldHaveFitted) {
  const Map map = generate({101, 101, MapKind::braided, 1, 0.3});
  const Index labels = Index::build_any_angle(map);
  const Index graph = Index::build_any_angle(map, {}, {.max_memory = labels.stats.peak_bytes / 2});
  ASSERT_EQ(graph.kind(), "corner-graph");
  const AnyAngleRoute searched = AnyAngleRouter(map).route({1, 1}, {3, 3});
  for (const Index& index : {labels, graph}) {
    AnyAngleRouter router(map);
    router.use(index);
    const AnyAngleRoute route = router.route({1, 1}, {3, 3}, {.max_memory = searched.stats.peak_bytes});
    EXPECT_TRUE(route && route.cost == searched.cost && route.algorithm == "taut-astar") << index.kind();
  }
}

TEST(AnyAngleJobs, AreRightForTheMapAsItIsWhenTheyEnd) {
  support::Random random(158);
  for (int round = 0; round < 1200; ++round) {
    Map map = small_map(random);
    const Rules rules = any_angle_rules(random);
    AnyAngleRouter router(map, rules);
    const AnyAngleJob holder_of_the_kept_finder = [&] {
      AnyAngleJob job = router.begin(any_position(map, random), any_position(map, random));
      job.run({.max_nodes = 1});
      return job;
    }();
    const std::vector<Position> from = some_positions(map, random), to = some_positions(map, random);
    const bool or_nearest = random.chance(0.3);
    AnyAngleJob job = or_nearest ? router.begin_nearest(from, to) : router.begin(from, to);
    for (int slices = 0; !job.run({.max_nodes = 1 + random.below(3U)}); ++slices) {
      ASSERT_EQ(job.result().status, Status::node_limit);
      if (slices < 100) map.set_open(any_cell(map, random), random.chance(0.7));
    }
    ASSERT_TRUE(PlainAngles(map, rules).agrees(job.result(), from, to, or_nearest)) << round;
  }
}

TEST(AnyAngleJobs, CountTowardsAnIndex) {
  const Map map = generate({61, 61, MapKind::perfect, 1, 0});
  AnyAngleRouter router(map);
  int jobs = 0;
  for (std::string_view algorithm; algorithm != "corner-labels"; ++jobs) {
    ASSERT_LT(jobs, 20'000);
    AnyAngleJob job = router.begin({1, 1}, {59, 59});
    ASSERT_TRUE(job.run());
    algorithm = job.result().algorithm;
  }
  EXPECT_GT(jobs, 1);
}

TEST(AnyAngleJobs, EndThoughTheMapIsEditedAfterEverySlice) {
  support::Random random(159);
  for (int round = 0; round < 30; ++round) {
    Map map = generate({90, 90, MapKind::random, random.below(1ULL << 40), 0.25});
    const Position from{2, 2}, to{87, 87};
    AnyAngleRouter router(map, {.prepare = Prepare::never, .snap = true});
    const std::uint64_t nodes = router.nearest(from, to).stats.expanded;
    AnyAngleJob job = router.begin_nearest(from, to);
    for (int slices = 0; !job.run({.max_nodes = 20}); ++slices) {
      ASSERT_LT(slices, 1000);
      map.set_open({10 + random.below(70), 10 + random.below(70)}, random.chance(0.75));
    }
    ASSERT_TRUE(Reference::same(job.result().cost, AnyAngleRouter(map, {.snap = true}).nearest(from, to).cost))
        << round;
    EXPECT_LT(job.result().stats.expanded, 5 * nodes + 100) << round;
  }
}

TEST(AnyAngleJobs, NoticeAnEditOfALegWhoseScanAnEarlierOneDropped) {
  const auto expect_right_after = [](Map map, Position goal, const std::vector<std::pair<unsigned, Cell>>& script) {
    AnyAngleJob job = AnyAngleRouter(map, {.prepare = Prepare::never}).begin({2, 0}, goal);
    for (const auto& [nodes, wall] : script) {
      ASSERT_FALSE(job.run({.max_nodes = nodes}));
      map.set_open(wall, false);
    }
    job.run();
    EXPECT_TRUE(PlainAngles(map).agrees(job.result(), {{2, 0}}, {goal}));
  };
  expect_right_after(map_drawn_as({"........#.....", ".#......##....", ".#......#.....", ".............."}), {0, 13},
                     {{3, {1, 2}}, {2, {2, 3}}, {2, {3, 4}}, {1, {0, 5}}});
  expect_right_after(map_drawn_as({".##.#...#.", ".###....#.", ".#........", "......##.."}), {1, 9},
                     {{4, {2, 4}}, {2, {3, 5}}});
}

// Most corners see the door, and looking again from them all takes more than a slice.
TEST(AnyAngleJobs, EndThoughEachEditSpoilsMoreThanASliceMends) {
  Map map = generate({100, 100, MapKind::random, 1, 0.02});
  map.fill_open({{50, 0}, 1, 90}, false);
  const Cell door{25, 20};
  AnyAngleJob job = AnyAngleRouter(map, {.prepare = Prepare::never, .snap = true}).begin({0, 0}, {99, 0});
  for (int slices = 0; !job.run({.max_nodes = 5, .max_memory = 4 << 20}); ++slices) {
    ASSERT_LT(slices, 300);
    map.set_open(door, !map.is_open(door));
  }
  EXPECT_TRUE(job.result() &&
              Reference::same(job.result().cost, AnyAngleRouter(map, {.snap = true}).route({0, 0}, {99, 0}).cost));
}

TEST(AnyAngleJobs, OutliveTheirRouterAndGetOnInTheShortestOfSlices) {
  Map map = generate({41, 41, MapKind::perfect, 1, 0});
  AnyAngleJob job = AnyAngleRouter(map).begin({1, 1}, {39, 39});
  EXPECT_FALSE(job.run({.max_time = 0}));
  map = generate({41, 41, MapKind::perfect, 2, 0});
  for (int slices = 0; !job.run({.max_time = 0}); ++slices) ASSERT_LT(slices, 10'000);
  EXPECT_EQ(job.result().waypoints, AnyAngleRouter(map).route({1, 1}, {39, 39}).waypoints);
  EXPECT_TRUE(AnyAngleJob().has_ended() && AnyAngleJob().result().status == Status::cancelled);
}

}  // namespace
}  // namespace fewest::test
