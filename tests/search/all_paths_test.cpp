// Distances from several starts, every shortest path, and the ranks of permutations.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <vector>

#include <fewest/search.hpp>

#include "search/graphs.hpp"

namespace fewest {
namespace {

using Path = std::vector<int>;

// From corner to corner of a square of points. A diagonal of 0 is no move.
template <class Number>
struct Lattice {
  using State = std::array<int, 2>;
  using Cost = Number;
  State corner;
  Cost diagonal = 0;

  void successors(State at, auto emit) const {
    if (at[0] < corner[0]) emit(State{at[0] + 1, at[1]}, 1);
    if (at[1] < corner[1]) emit(State{at[0], at[1] + 1}, 1);
    if (at[0] < corner[0] && at[1] < corner[1] && diagonal > 0) emit(State{at[0] + 1, at[1] + 1}, diagonal);
  }
};

template <class Visited>
void check_distances() {
  support::Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const WeightedGraph graph{random_graph(random, 40)};
    const std::vector<int> starts{random.below(graph.nodes), random.below(graph.nodes), random.below(graph.nodes)};
    const int max_cost = trial % 2 == 0 ? no_way - 1 : random.below(12);
    const auto found = distances<Visited>(graph, starts, {}, max_cost);
    ASSERT_EQ(found.status, Status::complete);
    std::size_t within = 0;
    for (int node = 0; node < graph.nodes; ++node) {
      const std::vector<int> costs = graph.distances_to(node, true);
      const int least = std::min({costs[starts[0]], costs[starts[1]], costs[starts[2]]});
      ASSERT_EQ(found.to(node), least <= max_cost ? std::optional(least) : std::nullopt);
      const Path path = found.path_to(node);
      ASSERT_EQ(verify(graph, path), found.to(node));
      ASSERT_EQ(found.predecessor(node), path.size() > 1 ? std::optional(path[path.size() - 2]) : std::nullopt);
      if (path.empty()) continue;
      ++within;
      EXPECT_TRUE(path.back() == node && std::ranges::count(starts, path.front()) > 0);
    }
    std::vector<int> in_order;
    found.for_each([&](int node, int cost) {
      EXPECT_EQ(found.to(node), cost);
      in_order.push_back(cost);
    });
    EXPECT_TRUE(std::ranges::is_sorted(in_order) && in_order.size() == within && found.size() == within);
  }
}

TEST(Distances, AgreeWithBellmanFord) {
  check_distances<visited::hashed>();
  check_distances<visited::ordered>();
  check_distances<visited::ranked>();
}

TEST(Distances, AStoppedSearchHasOnlyExactCosts) {
  const WeightedGraph graph{{4, {{0, 1, 1}, {0, 3, 9}, {1, 2, 1}, {2, 3, 1}}}};
  const auto stopped = distances(graph, {0}, {.max_nodes = 1});
  EXPECT_EQ(stopped.status, Status::node_limit);
  EXPECT_EQ(stopped.to(1), 1);
  EXPECT_EQ(stopped.to(3), std::nullopt);

  const auto endless = distances(Line{}, {0, 100}, {.max_memory = 100'000});
  EXPECT_EQ(endless.status, Status::memory_limit);
  EXPECT_LE(endless.stats.peak_bytes, 100'000U);
  EXPECT_EQ(endless.to(60), 40);
  EXPECT_EQ(distances(Line{}, {0}, {.max_memory = 0}).to(0), std::nullopt);
  EXPECT_EQ(distances(Line{}, {}).size(), 0U);
}

TEST(Distances, ACostThatOverflowsIsAnErrorUnlessItIsPastTheLimit) {
  const Lattice<std::uint8_t> lattice{{0, 300}};
  EXPECT_THROW(distances(lattice, {{0, 0}}), Error);
  EXPECT_EQ(distances(lattice, {{0, 0}}, {}, 255).size(), 256U);
  EXPECT_THROW(shortest_paths(lattice, {0, 0}, lattice.corner), Error);
}

void list_paths(const WeightedGraph& graph, const std::vector<int>& costs, Path& path, std::set<Path>& paths) {
  if (costs[path.back()] == 0) paths.insert(path);
  for (const Edge& edge : graph.edges) {
    if (edge.from != path.back() || edge.cost + costs[edge.to] != costs[edge.from]) continue;
    path.push_back(edge.to);
    list_paths(graph, costs, path, paths);
    path.pop_back();
  }
}

TEST(ShortestPaths, AgreeWithAPlainListing) {
  support::Random random(4);
  int with_several = 0;
  for (int trial = 0; trial < 500; ++trial) {
    WeightedGraph graph{{14, {}}};
    for (int i = 0; i < 45; ++i)
      graph.edges.push_back({random.below(14), random.below(14), 1 + random.below(trial % 3 + 1)});
    const std::array goals{random.below(14), random.below(14)};
    std::vector<int> costs = graph.distances_to(goals[0], true);
    std::ranges::transform(costs, graph.distances_to(goals[1], true), costs.begin(), std::ranges::min);
    std::set<Path> expected;
    if (Path path{0}; costs[0] != no_way) list_paths(graph, costs, path, expected);
    std::set<int> on_paths;
    for (const Path& path : expected) on_paths.insert(path.begin(), path.end());
    with_several += expected.size() > 1 ? 1 : 0;

    const auto is_goal = [&](int node) { return node == goals[0] || node == goals[1]; };
    const auto found = shortest_paths(graph, 0, is_goal);
    ASSERT_EQ(found.status, expected.empty() ? Status::unreachable : Status::found);
    EXPECT_EQ(found.cost, expected.empty() ? 0 : costs[0]);
    EXPECT_EQ(found.count(), expected.size());
    EXPECT_TRUE(std::ranges::is_permutation(found.states, on_paths));
    std::vector<Path> listed;
    found.for_each([&](const Path& path) { listed.push_back(path); });
    EXPECT_TRUE(std::ranges::is_permutation(listed, expected));
    if (trial % 3 == 0) {
      EXPECT_EQ(shortest_paths<visited::ranked>(Graph{graph}, 0, is_goal).count(), expected.size());
    }
  }
  EXPECT_GT(with_several, 50);
}

TEST(ShortestPaths, AreCountedWithoutBeingListed) {
  const auto across = [](int side) {
    const Lattice<int> lattice{{side, side}};
    return shortest_paths(lattice, {0, 0}, lattice.corner);
  };
  EXPECT_EQ(across(33).count(), 7'219'428'434'016'265'740U);  // 66 choose 33.
  EXPECT_THROW(std::ignore = across(34).count(), Error);
  EXPECT_NEAR(across(100).count<double>() / 9.0548514656103e58, 1, 1e-9);
  int seen = 0;
  across(100).for_each([&](const auto& path) { return path.size() == 201 && ++seen < 3; });
  EXPECT_EQ(seen, 3);
}

template <class Number>
void check_rounding() {
  // Any 20 of the 60 moves may be the diagonal ones.
  const Lattice<Number> lattice{{20, 60}, std::sqrt(Number{2})};
  EXPECT_EQ(shortest_paths(lattice, {0, 0}, lattice.corner).count(), 4'191'844'505'805'495U);
  const Lattice<Number> nearly_two{{2, 2}, 2 - 64 * std::numeric_limits<Number>::epsilon()};
  EXPECT_EQ(shortest_paths(nearly_two, {0, 0}, nearly_two.corner).count(), 1U);
}

TEST(ShortestPaths, TieInSpiteOfRounding) {
  check_rounding<double>();
  check_rounding<float>();
}

TEST(ShortestPaths, TakeFreeMovesUnlessTheyMakeACycle) {
  WeightedGraph graph{{5, {{0, 3, 2}, {0, 1, 2}, {1, 2, 0}, {2, 3, 0}, {1, 1, 0}, {0, 4, 0}, {4, 4, 0}}}};
  EXPECT_EQ(shortest_paths(graph, 0, 3).count(), 2U);
  EXPECT_EQ(shortest_paths(graph, 0, 0).count(), 1U);
  graph.edges.push_back({2, 1, 0});
  EXPECT_THROW(shortest_paths(graph, 0, 3), Error);
}

TEST(ShortestPaths, AreAllOrNothingUnderABudget) {
  const Lattice<int> lattice{{6, 6}};
  for (std::size_t bytes = 0; bytes < 20'000; bytes += 100) {
    const auto found = shortest_paths(lattice, {0, 0}, lattice.corner, {.max_memory = bytes});
    EXPECT_EQ(found.count(), found ? 924U : 0U);
    EXPECT_TRUE(found || (found.status == Status::memory_limit && bytes < 19'000));
  }
}

TEST(Permutations, AreRankedInLexicographicOrder) {
  Permutations<6>::State items{0, 1, 2, 3, 4, 5};
  std::uint64_t rank = 0;
  do {
    ASSERT_EQ(Permutations<6>::rank(items), rank);
    ASSERT_EQ(Permutations<6>::unrank(rank++), items);
  } while (std::ranges::next_permutation(items).found);
  EXPECT_EQ(rank, Permutations<6>::size());

  support::Random random(5);
  for (int trial = 0; trial < 2'000; ++trial) {
    std::vector<int> shuffled(trial % (max_permutation_size + 1));
    std::iota(shuffled.begin(), shuffled.end(), 0);
    for (int i = static_cast<int>(shuffled.size()); i > 1; --i) std::swap(shuffled[i - 1], shuffled[random.below(i)]);
    std::vector<int> again(shuffled.size());
    rank = rank_permutation(shuffled);
    unrank_permutation(rank, again);
    ASSERT_EQ(again, shuffled);
    const bool is_last = !std::ranges::next_permutation(shuffled).found;
    ASSERT_EQ(rank_permutation(shuffled), is_last ? 0 : rank + 1);
  }
}

TEST(Permutations, RefuseWhatIsNotOne) {
  EXPECT_THROW(rank_permutation(std::array{1, 2, 3}), Error);
  EXPECT_THROW(rank_permutation(std::array{0, 2, 2}), Error);
  EXPECT_THROW(rank_permutation(std::array{0, -1}), Error);
  EXPECT_THROW(rank_permutation(std::array{0, 17}), Error);
  for (const std::size_t size : {16, 18}) EXPECT_THROW(rank_permutation(std::vector<int>(size)), Error);
  EXPECT_THROW(rank_permutation(std::vector<int>(21)), Error);
  EXPECT_THROW(std::ignore = Permutations<3>::unrank(6), Error);
}

}  // namespace
}  // namespace fewest
