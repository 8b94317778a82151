// Routes on several threads. These tests also run under ThreadSanitizer.
#include <gtest/gtest.h>

#include <stdexcept>
#include <thread>

#include "helpers/angles.hpp"
#include "helpers/units.hpp"
#include "platform/threads.hpp"

namespace fewest::test {
namespace {

std::vector<grid::RouteQuery> queries_from(Cell start, const grid::Map& map, std::size_t count) {
  support::Random random(26);
  std::vector<grid::RouteQuery> queries(count);
  for (grid::RouteQuery& query : queries) query = {start, any_cell(map, random)};
  return queries;
}

TEST(Threads, PassOnAnException) {
  EXPECT_THROW(platform::on_threads(3, [] { throw Error("inside"); }), Error);
}

// Whichever job runs first builds the terrain, and whichever comes first gets the router's kept finder.
TEST(Threads, RunTheJobsOfOneRouter) {
  const grid::Map map = grid::generate({80, 80, grid::MapKind::random, 1, 0.1});
  const grid::Rules rules{.diagonals = grid::Diagonals::strict, .inflate = {3, 4}, .snap = true};
  grid::Router router(map, rules);
  const Cell start{40, 40};
  const std::vector<grid::RouteQuery> queries = queries_from(start, map, 60);
  std::vector<grid::RouteJob> routes;
  std::vector<grid::FieldJob> fields;
  for (const grid::RouteQuery& query : queries) {
    routes.push_back(router.begin(query.start, query.goal));
    fields.push_back(router.begin_field_to(query.goal));
  }
  platform::parallel_for(4, queries.size(), 1, [&](std::size_t number, std::size_t) {
    while (!routes[number].run({.max_nodes = 3})) fields[number].run({.max_nodes = 3});
    return fields[number].run();
  });
  const PlainUnit plain(map, rules);
  const Reference reference = plain.from({start});
  for (std::size_t number = 0; number < queries.size(); ++number) {
    EXPECT_TRUE(reference.agrees(routes[number].result(), plain.placed({queries[number].goal})));
    EXPECT_TRUE(Reference::same(fields[number].result().at(plain.placed({start})[0]).value_or(infinity),
                                reference.at(plain.placed({queries[number].goal})[0])));
  }
}

// Routers share the index that any of them builds, and jobs share their router's kept finder.
TEST(Threads, FindAnyAngleRoutesOnOneMap) {
  const grid::Map map = grid::generate({50, 50, grid::MapKind::random, 1, 0.25});
  support::Random random(27);
  std::vector<grid::AnyAngleQuery> queries(80);
  for (grid::AnyAngleQuery& query : queries) query = {any_position(map, random), any_position(map, random), true};
  grid::AnyAngleRouter searching(map, {.prepare = grid::Prepare::never});
  const std::vector<grid::AnyAngleRoute> expected = searching.routes(queries, {.threads = 1});
  std::vector<grid::AnyAngleJob> jobs;
  jobs.reserve(queries.size());
  for (const grid::AnyAngleQuery& query : queries) jobs.push_back(searching.begin_nearest(query.start, query.goal));

  platform::parallel_for(4, 4, 1, [&](std::size_t number, std::size_t) {
    grid::AnyAngleRouter router(map, {.prepare = static_cast<grid::Prepare>(number % 3)});
    router.expect(1'000'000);
    const std::vector<grid::AnyAngleRoute> routes = router.routes(queries, {.threads = 2});
    for (std::size_t at = 0; at < queries.size(); ++at) {
      EXPECT_TRUE(Reference::same(routes[at].cost, expected[at].cost));
      while (at % 4 == number && !jobs[at].run({.max_nodes = 3})) continue;
    }
    const std::vector<Position> places = expected[number].waypoints;
    if (places.empty()) return true;
    EXPECT_TRUE(
        Reference::same(router.matrix(places, places, {.threads = 2}).at(0, places.size() - 1), expected[number].cost));
    return true;
  });
  for (std::size_t at = 0; at < queries.size(); ++at)
    EXPECT_TRUE(Reference::same(jobs[at].result().cost, expected[at].cost));
}

// Each thread has the same rules in every run. Whichever builds a shared part first, all must be right.
TEST(Threads, QueryOneMap) {
  constexpr std::array ways_to_prepare{grid::Prepare::always, grid::Prepare::never, grid::Prepare::automatic,
                                       grid::Prepare::always};
  for (const double radius : {0, 1}) {
    const grid::Map map = grid::generate({60, 60, grid::MapKind::random, 1, radius == 0 ? 0.35 : 0.05});
    std::vector<std::thread> threads;
    threads.reserve(ways_to_prepare.size());
    for (std::size_t number = 0; number < ways_to_prepare.size(); ++number) {
      threads.emplace_back([&, number] {
        support::Random random(number);
        const grid::Rules rules{
            .diagonals = grid::Diagonals::strict, .radius = radius, .prepare = ways_to_prepare[number]};
        grid::Router router(map, rules);
        const Cell start = open_cell(map, random);
        const Reference reference(map, rules, {start});
        for (int query = 0; query < 200; ++query) {
          const Cell goal = open_cell(map, random);
          ASSERT_TRUE(reference.agrees(router.route(start, goal), {goal}));
        }
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
}

TEST(Threads, ShareAnIndexThatIsBuiltOnAnotherAndRepairedByAny) {
  support::Random random(51);
  for (const bool has_weights : {false, true}) {
    grid::Map map = grid::generate({60, 60, grid::MapKind::rooms, 1, 0});
    if (has_weights) add_weights(map, random);
    std::array routers{grid::Router(map), grid::Router(map), grid::Router(map)};
    grid::Index index;
    std::thread builder([&] { index = grid::Index::build(map, {}, {.threads = 2}); });
    EXPECT_TRUE(Reference(map, {}, {{0, 0}}).agrees(routers[0].route({0, 0}, {59, 59}), {{59, 59}}));
    builder.join();
    for (grid::Router& router : routers) router.use(index);

    for (int round = 0; round < 4; ++round, edit(map, random, has_weights)) {
      const Cell start = open_cell(map, random);
      const Reference reference(map, {}, {start});
      const auto queries = queries_from(start, map, 30);
      std::atomic<std::size_t> next = 0;
      platform::on_threads(routers.size(), [&] {
        grid::Router& router = routers.at(next++);
        for (const grid::RouteQuery& query : queries)
          ASSERT_TRUE(reference.agrees(router.route(start, query.goal), {query.goal}));
      });
    }
  }
}

// Many starts make a front long enough for several threads.
TEST(Threads, FillAFieldAsOneDoes) {
  support::Random random(52);
  grid::Map map(330, 330);
  add_weights(map, random);
  std::vector<Cell> starts(250);
  for (Cell& start : starts) start = any_cell(map, random);
  const grid::Rules rules{grid::Diagonals::strict};
  std::array<grid::Field, 2> fields;
  grid::Router(map, rules).field(starts, fields[0], {.threads = 1});
  grid::Router(map, rules).field(starts, fields[1], {.threads = 3});
  EXPECT_TRUE(Reference(map, rules, starts).agrees(fields[1]));
  EXPECT_EQ(fields[0].stats.expanded, fields[1].stats.expanded);
  EXPECT_EQ(fields[0].summary().radius, fields[1].summary().radius);
}

TEST(Batch, PreparesAndAnswersTheSameOnAnyNumberOfThreads) {
  for (const bool has_weights : {false, true}) {
    const auto answers_on = [&](unsigned threads) {
      support::Random random(53);
      grid::Map map = has_weights ? grid::Map(61, 61) : grid::generate({61, 61, grid::MapKind::braided, 1, 0.3});
      if (has_weights) add_weights(map, random);
      std::vector<std::pair<std::string_view, std::vector<Cell>>> answers;
      for (const grid::Route& route : grid::Router(map).routes(queries_from({1, 1}, map, 1500), {.threads = threads}))
        if (route) answers.emplace_back(route.algorithm, route.waypoints);
      return answers;
    };
    const auto alone = answers_on(1);
    EXPECT_NE(alone.front().first, alone.back().first);
    EXPECT_TRUE(alone == answers_on(3));
  }
}

TEST(Batch, FindsAMatrixAsOneThreadDoes) {
  support::Random random(54);
  for (const grid::Prepare prepare : {grid::Prepare::never, grid::Prepare::always}) {
    const grid::Map map = grid::generate({60, 60, grid::MapKind::rooms, 1, 0.3});
    std::vector<Cell> places(60);
    for (Cell& place : places) place = any_cell(map, random);
    grid::Router router(map, {.prepare = prepare});
    EXPECT_EQ(router.matrix(places, places, {.threads = 3}).values,
              router.matrix(places, places, {.threads = 1}).values);
  }
}

TEST(Batch, GivesEachRouteInOrderOnAnyNumberOfThreads) {
  const grid::Map map = grid::generate({60, 60, grid::MapKind::rooms, 1, 0.3});
  const grid::Rules rules{grid::Diagonals::strict};
  const Reference reference(map, rules, {{0, 0}});
  const auto queries = queries_from({0, 0}, map, 1500);
  grid::Router router(map, rules);
  for (const unsigned threads : {1U, 2U, 5U}) {
    std::size_t received = 0;
    router.for_each_route(queries,
                          [&](std::size_t position, const grid::Route& route) {
                            ASSERT_EQ(position, received++);
                            ASSERT_TRUE(reference.agrees(route, {queries[position].goal}));
                          },
                          {.threads = threads});
    EXPECT_EQ(received, queries.size());
  }
  EXPECT_TRUE(router.routes({}).empty());
}

TEST(Batch, SeesEditsAndAsksForTheNearestCell) {
  grid::Map map(5, 5);
  grid::Router router(map);
  std::vector<grid::RouteQuery> queries(40, {{0, 0}, {0, 4}});
  queries.back().nearest = true;
  EXPECT_EQ(router.routes(queries, {.threads = 3}).front().cost, 4);
  map.fill_open({{0, 2}, 5, 1}, false);
  const auto routes = router.routes(queries, {.threads = 3});
  EXPECT_EQ(std::ranges::count(routes, Status::unreachable, &grid::Route::status), 39);
  EXPECT_EQ(routes.back().waypoints.back(), (Cell{0, 1}));
  queries.back().goal = {5, 5};
  EXPECT_THROW(router.for_each_route(queries, [](std::size_t, const grid::Route&) { ADD_FAILURE(); }), Error);
}

TEST(Batch, StopsForACancelOrAnException) {
  const grid::Map map = grid::generate({40, 40, grid::MapKind::rooms, 1, 0});
  const auto queries = queries_from({0, 0}, map, 5000);
  grid::Router router(map);
  std::atomic<bool> cancel = false;
  std::size_t received = 0;
  router.for_each_route(queries, [&](std::size_t, const grid::Route&) { cancel = ++received >= 10; },
                        {.threads = 3, .cancel = &cancel});
  EXPECT_GE(received, 10U);
  EXPECT_LT(received, 1000U);
  EXPECT_EQ(router.routes(queries, {.threads = 3, .cancel = &cancel}).back().status, Status::cancelled);

  const auto throw_at_ten = [](std::size_t position, const grid::Route&) {
    if (position == 10) throw std::logic_error("the receiver's");
  };
  EXPECT_THROW(router.for_each_route(queries, throw_at_ten, {.threads = 3}), std::logic_error);
  EXPECT_EQ(router.routes(queries, {.threads = 3}).size(), queries.size());
}

}  // namespace
}  // namespace fewest::test
