// Every phase whose work grows with the map stops for a deadline, a cancel and the memory budget.
#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "grid/bfs/queue_field.hpp"
#include "grid/clearance/clearance.hpp"
#include "grid/costs/cost_flood.hpp"
#include "grid/regions/nearest.hpp"
#include "grid/router/measure.hpp"
#include "grid/router/route_finder.hpp"
#include "helpers/maps.hpp"

namespace fewest::test {
namespace {

using namespace grid;

TEST(Budgets, StopEachPhase) {
  const Map map = generate({300, 300, MapKind::rooms, 1, 0});
  const Options unlimited;
  Meter free(unlimited);
  const BitGrid& open = MapData::of(map).open;
  const GridView view{open, nullptr, 1, Diagonals::cut, 1.5};
  const Lengths lengths({Diagonals::cut, 1.5});
  const JumpLines lines = JumpLines::build(open, view.diagonals, free).value();
  const Regions regions = Regions::build(open, view.diagonals, free).value();
  const BitGrid passable = lines.always_passed(free).value();
  const auto graph =
      std::make_shared<SubgoalGraph>(SubgoalGraph::build(open, passable, {Diagonals::cut, 1.5}, free).value());
  const std::vector<double> weights(open.size(), 2);
  const GridView weighted{open, weights.data(), 2, Diagonals::cut, 1.5};
  const BitGrid small(50, 50);
  const std::vector<Cell> starts{{0, 0}};
  const std::vector<Cell> goals{{299, 299}};

  // Each says whether it finished.
  const std::map<std::string, std::function<bool(Meter&)>> phases{
      {"small radius", [&](Meter& meter) { return clear_cells(open, 2, meter).has_value(); }},
      {"large radius", [&](Meter& meter) { return clear_cells(open, 200, meter).has_value(); }},
      {"transposing", [&](Meter& meter) { return transposed(open, meter).has_value(); }},
      {"jump lines", [&](Meter& meter) { return JumpLines::build(open, Diagonals::none, meter).has_value(); }},
      {"clutter", [&](Meter& meter) { return measure_clutter(view, meter).has_value(); }},
      {"measuring", [&](Meter& meter) { return measure_map(*graph, meter).has_value(); }},
      {"regions", [&](Meter& meter) { return Regions::build(open, view.diagonals, meter).has_value(); }},
      {"nearest", [&](Meter& meter) { return !nearest_reachable(regions, starts, goals, meter).empty(); }},
      {"subgoals", [&](Meter& meter) { return SubgoalGraph::build(open, passable, {}, meter).has_value(); }},
      {"patches", [&](Meter& meter) { return Patches::build(weighted, 2, meter).has_value(); }},
      {"hubs",
       [&](Meter& meter) {
         Work allowance = unlimited_work;
         return static_cast<bool>(HubBuilder(graph, {.hierarchy_helps = true}, SIZE_MAX).advance(allowance, 1, meter));
       }},
      {"landmarks",
       [&](Meter& meter) {
         Landmarks landmarks(open);
         landmarks.grow_to(1);
         landmarks.advance(weighted, unlimited_work, 1, meter);
         return landmarks.is_all_ready();
       }},
      {"crossings",
       [&](Meter& meter) {
         return static_cast<bool>(Crossings::build({small, nullptr, 1, Diagonals::cut, 1.5}, meter));
       }},
      {"terrain",
       [&](Meter& meter) { return Terrain::build(MapData::of(map), {.inflate = {3, 2}}, meter).has_value(); }},
      {"jumps",
       [&](Meter& meter) {
         JumpSearch search;
         search.begin({view, lines, lengths}, starts, goals, meter);
         return search.advance({view, lines, lengths}, meter) == Outcome::finished;
       }},
      {"cost sweep",
       [&](Meter& meter) {
         CostRoute search;
         search.begin(weighted, starts, {goals}, meter);
         return search.advance(weighted, meter) == Outcome::finished;
       }},
      {"cost flood",
       [&](Meter& meter) {
         CostFlood search;
         Work allowance = unlimited_work;
         search.begin(weighted, starts, infinity, true, meter);
         return search.advance(weighted, {}, allowance, meter) == Outcome::finished;
       }},
      {"bucket A*",
       [&](Meter& meter) {
         BucketAStar search;
         search.begin_route(view, starts, goals);
         return search.advance(view, meter) == Outcome::finished;
       }},
      {"two-bit search",
       [&](Meter& meter) {
         TwoBitBfs search;
         search.begin(open, starts, goals);
         return search.advance(open, meter) == Outcome::finished;
       }},
      {"sweep",
       [&](Meter& meter) {
         TileSweep search;
         search.begin(open, starts, goals, Tile::far, meter);
         return search.advance(open, meter) == Outcome::finished;
       }},
      {"queue field", [&](Meter& meter) {
         QueueField search;
         search.begin(open, starts, 100'000, meter);
         return search.advance(open, meter) == Outcome::finished;
       }}};

  const std::atomic<bool> cancelled = true;
  for (const auto& [name, finishes] : phases) {
    Meter patient(unlimited);
    EXPECT_TRUE(finishes(patient)) << name;
    for (const auto& [options, status] : {std::pair{Options{.max_time = 0}, Status::time_limit},
                                          std::pair{Options{.cancel = &cancelled}, Status::cancelled}}) {
      Meter meter(options);
      EXPECT_FALSE(finishes(meter)) << name;
      EXPECT_EQ(meter.stopped(), status) << name;
    }
  }
}

TEST(Budgets, APassOverTheMapStopsPartWay) {
  std::atomic<bool> cancel = false;
  const Options options{.cancel = &cancel};
  Meter meter(options);
  int last_row = 0;
  EXPECT_FALSE(for_each_row(Layout(10'000, 10'000), meter, [&](int row) {
    last_row = row;
    cancel = row >= 100;
  }));
  EXPECT_GE(last_row, 100);
  EXPECT_LT(last_row, 200);
}

// Whichever phase a budget stops, the answer is right or says that it stopped, and nothing is left half built.
TEST(Budgets, AStoppedQueryLeavesTheRouterSound) {
  support::Random random(25);
  const std::atomic<bool> cancelled = true;
  std::map<Status, int> stops;
  for (int trial = 0; trial < 400; ++trial) {
    Map map = any_map(random, 50);
    if (random.chance(0.2)) add_weights(map, random);
    const Rules rules = any_rules(random);
    Router router(map, rules, random.chance(0.15) ? Method{Algorithm::astar} : Method{});
    const auto starts = some_cells(map, random);
    const auto goals = some_cells(map, random);
    const Reference reference(map, rules, starts);
    const std::array<Options, 4> budgets{{{.max_time = 0},
                                          {.cancel = &cancelled},
                                          {.max_nodes = random.below(50U)},
                                          {.max_memory = std::size_t{100} << random.below(11)}}};
    for (int query = 0; query < 3; ++query) {
      const Options& budget = budgets[random.below(budgets.size())];
      const Route route = router.route(starts, goals, budget);
      ASSERT_LE(route.stats.peak_bytes, budget.max_memory) << trial;
      if (route.status >= Status::node_limit) {
        ++stops[route.status];
        ASSERT_TRUE(route.waypoints.empty());
      } else {
        ASSERT_TRUE(reference.agrees(route, goals)) << trial;
      }
    }
    ASSERT_TRUE(reference.agrees(router.route(starts, goals), goals)) << trial;
  }
  for (const Status status : {Status::node_limit, Status::time_limit, Status::memory_limit, Status::cancelled})
    EXPECT_GT(stops[status], 30) << to_string(status);
}

}  // namespace
}  // namespace fewest::test
