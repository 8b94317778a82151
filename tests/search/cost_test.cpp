// Costs at the limits of their type, and memory at the limit of its budget.
#include <gtest/gtest.h>

#include <climits>
#include <cmath>

#include <fewest/search.hpp>

#include "support/random.hpp"

namespace fewest {
namespace {

template <class Number>
struct Roads {
  using State = int;
  using Cost = Number;
  struct Road {
    int from, to;
    std::int64_t cost;
  };
  std::vector<Road> roads;

  void successors(int at, auto emit) const {
    for (const Road& road : roads)
      if (road.from == at) emit(road.to, road.cost);
  }
};

constexpr auto no_estimate = [](int) { return 0; };

TEST(Costs, ADeadEndMayBeMarkedWithTheGreatestValue) {
  const Roads<int> roads{{{0, 1, 5}, {0, 2, 7}, {1, 3, 1}, {2, 4, 7}}};
  const auto dead_ends = [](int at) { return at == 1 || at == 3 ? INT_MAX : 0; };
  const auto infinite = [](int at) { return at == 1 || at == 3 ? HUGE_VAL : 0.5; };
  for (const auto& result : {astar(roads, 0, 4, dead_ends), ida_star(roads, 0, 4, dead_ends)})
    EXPECT_EQ(result.path, (std::vector{0, 2, 4}));
  for (const auto& result : {astar(roads, 0, 9, dead_ends), astar(roads, 0, 9, infinite)}) {
    EXPECT_EQ(result.status, Status::unreachable);
    EXPECT_EQ(result.stats.expanded, 3U);
  }
  EXPECT_EQ(ida_star(roads, 0, 9, dead_ends).status, Status::unreachable);
  EXPECT_EQ(ida_star(roads, 0, 4, infinite).cost, 14);
  EXPECT_EQ(astar(roads, 1, 9, dead_ends).stats.expanded, 0U);
  const auto greatest_double = [](int at) { return at == 1 ? std::numeric_limits<double>::max() : 0; };
  EXPECT_EQ(astar(Roads<double>{{{0, 1, 5}, {1, 2, 5}}}, 0, 9, greatest_double).stats.expanded, 1U);
}

TEST(Costs, AnEstimateClampedToANarrowTypeIsNoDeadEnd) {
  const Roads<int> roads{{{0, 1, 300}, {1, 2, 300}}};
  EXPECT_EQ(astar(roads, 0, 2, [](int at) -> std::uint8_t { return at == 2 ? 0 : 255; }).cost, 600);
  const Roads<std::uint8_t> just_fits{{{0, 1, 255}}};
  EXPECT_EQ(astar(just_fits, 0, 1, [](int at) -> std::uint8_t { return at == 1 ? 0 : 255; }).cost, 255);
}

// A narrow type must give what a wide one gives, or else refuse.
TEST(Costs, ANarrowTypeIsExactOrRefuses) {
  support::Random random(27);
  int exact = 0;
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    Roads<std::uint8_t> narrow;
    Roads<std::int64_t> wide;
    for (int road = 0; road < 14; ++road) {
      wide.roads.push_back({random.below(7), random.below(7), random.below(280)});
      narrow.roads.push_back({wide.roads.back().from, wide.roads.back().to, wide.roads.back().cost});
    }
    const auto truth = dijkstra(wide, 0, 6);
    if (!truth) continue;
    const auto half_the_rest = [&](int at) { return dijkstra(wide, at, 6).cost / 2; };
    if (truth.cost <= UINT8_MAX) {
      ++exact;
      for (const auto& result :
           {dijkstra(narrow, 0, 6), astar(narrow, 0, 6, half_the_rest), ida_star(narrow, 0, 6, half_the_rest)})
        ASSERT_TRUE(result.optimal && result.cost == truth.cost) << trial;
    } else {
      ++refused;
      ASSERT_THROW(dijkstra(narrow, 0, 6), Error) << trial;
      ASSERT_THROW(astar(narrow, 0, 6, half_the_rest), Error) << trial;
      ASSERT_THROW(ida_star(narrow, 0, 6, half_the_rest), Error) << trial;
      ASSERT_THROW(bfs(narrow, 0, 6), Error) << trial;
      ASSERT_THROW(verify(narrow, truth.path), Error) << trial;
    }
  }
  EXPECT_GT(exact, 100);
  EXPECT_GT(refused, 50);
}

TEST(Costs, OverflowOnTheWayBackDoesNotHideAnUnreachableGoal) {
  const Roads<std::uint8_t> there_and_back{{{0, 1, 200}, {1, 0, 200}}};
  EXPECT_EQ(dijkstra(there_and_back, 0, 2).status, Status::unreachable);
  EXPECT_EQ(ida_star(there_and_back, 0, 2, no_estimate).status, Status::unreachable);
  EXPECT_THROW(dijkstra(Roads<unsigned>{{{0, 1, -1}}}, 0, 1), Error);
  EXPECT_THROW(dijkstra(Roads<int>{{{0, 1, INT_MAX}, {1, 2, 1}}}, 0, 2), Error);
}

// The direct road to the goal comes first and is dear. A search that dropped the others for lack of
// memory, and then took the goal, would call that road optimal.
struct Fan {
  using State = int;
  using Cost = int;
  static constexpr int goal = 1;
  static constexpr int last = 300;

  static void successors(int at, auto emit) {
    if (at == last) emit(goal, 1);
    for (int next = goal; at == 0 && next <= last; ++next) emit(next, next == goal ? 9 : next == last ? 1 : 50);
  }
  static std::uint64_t size() { return last + 1; }
  static std::uint64_t rank(int at) { return at; }
  static int unrank(std::uint64_t rank) { return static_cast<int>(rank); }
};

TEST(Budgets, MemoryIsNeverExceededAndNeverCostsTheOptimum) {
  int found = 0;
  for (std::size_t bytes = 0; bytes < 60'000; bytes += 1 + bytes / 8) {
    const Options options{.max_memory = bytes};
    for (const auto& result : {dijkstra<visited::linear>(Fan{}, 0, Fan::goal, options),
                               dijkstra<visited::ordered>(Fan{}, 0, Fan::goal, options),
                               dijkstra<visited::hashed>(Fan{}, 0, Fan::goal, options),
                               dijkstra<visited::ranked>(Fan{}, 0, Fan::goal, options),
                               ida_star(Fan{}, 0, Fan::goal, no_estimate, options)}) {
      ASSERT_TRUE(result ? result.cost == 2 : result.status == Status::memory_limit) << bytes;
      ASSERT_LE(result.stats.peak_bytes, bytes);
      found += result ? 1 : 0;
    }
    for (const auto& counted :
         {layers<visited::hashed>(Fan{}, 0, options), layers<visited::ranked>(Fan{}, 0, options)}) {
      ASSERT_TRUE(counted ? counted.counts.back() == Fan::last : counted.status == Status::memory_limit) << bytes;
      ASSERT_LE(counted.stats.peak_bytes, bytes);
    }
  }
  EXPECT_GT(found, 20);
}

TEST(Errors, AreDataAndEachFrontEndSpellsItsOwnOptions) {
  const Error fault(Diagnostic{ErrorCode::ambiguous,
                               "it is unclear",
                               {{"wall", "0", "if 0 is the wall"}, {.option = "weights", .leave_out = true}},
                               "maze.txt",
                               3});
  EXPECT_STREQ(
      fault.what(),
      "maze.txt, line 3: it is unclear: give the option wall = 0 if 0 is the wall; or leave out the option weights");
  EXPECT_EQ(to_string(fault.diagnostic(), [](const Remedy& remedy) { return "--" + remedy.option; }),
            "maze.txt, line 3: it is unclear: give --wall if 0 is the wall; or leave out --weights");
  EXPECT_EQ(Error("plain").diagnostic(), (Diagnostic{ErrorCode::invalid_argument, "plain"}));
}

}  // namespace
}  // namespace fewest
