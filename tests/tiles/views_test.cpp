// The views of additive databases, the searches that use them, and the choices among those.
#include <gtest/gtest.h>

#include <limits>
#include <set>

#include "helpers/boards.hpp"
#include "helpers/small_pools.hpp"
#include "tiles/solver/solve_call.hpp"

namespace fewest::test {
namespace {

using namespace tiles;

constexpr double at_once = -std::numeric_limits<double>::infinity();

ViewPools pools_of(const Puzzle& puzzle, const LevelPlan& plan) {
  const Options unlimited;
  fewest::detail::Meter meter(unlimited);
  Diagnostics diagnostics;
  Databases databases;
  for (const PdbKey& key : plan.databases)
    databases[key] = PdbSupplier(puzzle, PdbCache()).get(key, databases, "", meter, diagnostics);
  return view_pools(puzzle.shape, plan, databases);
}

// The solutions that one iteration reports, and the nodes that it expands.
std::pair<std::set<Moves>, std::uint64_t> iterate(IdaSearch& search, int bound) {
  const Options options{.threads = 1};
  fewest::detail::Meter meter(options);
  IterationStats none;
  std::set<Moves> found;
  search.search({bound, none, meter, [&](const Moves& moves) { return found.insert(moves), true; }});
  return {found, meter.stats.expanded};
}

TEST(Views, NeverOverestimateAndEverySearchFindsTheSameSolutions) {
  support::Random random(15);
  NodeArena ample;
  NodeArena cramped{20'000};
  for (const Shape shape : {Shape{2, 3}, {2, 4}, {4, 2}, {3, 3}}) {
    const Board goal = any_board(shape, random);
    const Frame frame(goal);
    const Puzzle& puzzle = frame.puzzle();
    const auto distances = all_distances(goal);
    for (int tiles = 3; tiles < shape.cells(); ++tiles) {
      const ViewPool pool = pools_of(puzzle, plan_of(puzzle, {tiles})).at(puzzle.blank_home);
      const auto automaton = *MovePruningAutomaton::build(puzzle.shape, tiles * 2 - 4);
      for (int trial = 0; trial < 50; ++trial) {
        const Board board = random_board(goal, random);
        const int distance = distances.at(board.tiles());
        const Position start = frame.position_of(board);
        const ViewedPosition root{puzzle.shape, start, evaluate(pool.usual, start), &automaton};
        ASSERT_LE(pdb_search(root)->estimate(), distance);
        ASSERT_LE(linear_conflict_search(puzzle, start)->estimate(), distance);
        if (distance == 0) continue;

        const auto [solutions, nodes] = iterate(*pdb_search(root), distance);
        ASSERT_FALSE(solutions.empty());
        for (const Moves& moves : solutions) ASSERT_TRUE(solves(frame.letters_of(moves), board, goal));
        ASSERT_EQ(iterate(*frontier_search(root, ample), distance).first, solutions);
        ASSERT_EQ(iterate(*frontier_search(root, cramped), distance).first, solutions);

        // A thin search that is wide enough to drop nothing is the iteration itself.
        Stats stats;
        const ThinSearch whole{distance, static_cast<std::size_t>(nodes), stats};
        ASSERT_EQ(sample_tree(root, whole).nodes, static_cast<double>(nodes));
        ASSERT_TRUE(solutions.contains(dive(root, whole).value_or(Moves{})));
        const std::optional<Moves> lucky = dive(root, {distance, 2, stats});
        ASSERT_TRUE(!lucky || solutions.contains(*lucky));
      }
    }
  }
}

TEST(Views, ASampleMeasuresATreeAndChosenViewsShrinkIt) {
  const Board goal({3, 3}, Goal::first);
  const Frame frame(goal);
  const ViewPool pool = pools_of(frame.puzzle(), plan_of_small_pieces(frame.puzzle(), {3})).at(0);
  const auto automaton = *MovePruningAutomaton::build(goal.shape(), 6);
  support::Random random(16);
  Solver solver(goal);
  double usual_nodes = 0;
  double sampled_nodes = 0;
  double chosen_nodes = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Board board = random_board(goal, random);
    const int bound = solver.solve(board).cost;
    const Position start = frame.position_of(board);
    const ViewedPosition usual{goal.shape(), start, evaluate(pool.usual, start), &automaton};
    Stats stats;
    const auto [solutions, nodes] = iterate(*pdb_search(usual), bound);
    usual_nodes += static_cast<double>(nodes);
    sampled_nodes += sample_tree(usual, {bound, 8, stats}).nodes;

    ViewChooser chooser(pool, usual);
    for (int round = 0; round < 6; ++round) chooser.improve({bound, 64, stats}, 1 + trial % 2);
    ASSERT_EQ(chooser.root().evaluations.size(), most_views);
    const auto [same_solutions, fewer_nodes] = iterate(*pdb_search(chooser.root()), bound);
    ASSERT_EQ(same_solutions, solutions);
    chosen_nodes += static_cast<double>(fewer_nodes);
  }
  EXPECT_NEAR(sampled_nodes / usual_nodes, 1, 0.2);
  EXPECT_LT(chosen_nodes / usual_nodes, 0.8);
}

TEST(SearchPlan, EveryChoiceGivesTheSameSolutions) {
  constexpr double never = std::numeric_limits<double>::infinity();
  const std::array choices{
      PlanThresholds{.nodes_before_a_probe = 1},
      PlanThresholds{.nodes_before_a_choice = 0, .nodes_per_choice_width = 1},
      PlanThresholds{.nodes_before_a_choice = 0, .nodes_per_dive_width = never, .most_nodes_kept = 0},
      PlanThresholds{.nodes_before_a_choice = 50, .nodes_per_dive_width = 1, .most_nodes_kept = 10}};
  support::Random random(17);
  for (const PlanThresholds& choice : choices) {
    const Board goal = any_board({3, 3}, random);
    SolverState state(goal, {}, {.level_cost = at_once, .plan_of = plan_of_small_pieces});
    state.thresholds.plan = choice;
    SolverState plain(goal, {}, {.level_cost = never});
    int turned = 0;
    for (int trial = 0; trial < 40; ++trial) {
      const Board board = random_board(goal, random);
      const Solution every = solve_tuned(plain, board, Aim::all, {});
      ASSERT_TRUE(is_shortest(solve_tuned(state, board, Aim::one, {}), board, goal, every.cost));
      ASSERT_EQ(solve_tuned(state, board, Aim::all, {}).solutions, every.solutions);

      const Options options;
      fewest::detail::Meter meter(options);
      SearchPlan plan({state.frame, state.schedule, choice, state.arena, *state.ranks}, board, false);
      plan.renew(meter);
      plan.expected_nodes = 100;
      IterationStats last{.nodes = 100, .priorities = {}};
      plan.revise(every.cost, last, meter);
      turned += plan.is_backward() ? 1 : 0;
    }
    EXPECT_GT(turned, 0);
  }
}

TEST(Pools, HaveWholePartitionsInDatabasesThatServeThemWithinTheStatedSpace) {
  for (const auto& [shape, most_bytes] : {std::pair(Shape{4, 4}, 0.4e9), {{5, 5}, 5e9}}) {
    const CellGrid grid(shape);
    const LevelPlan plan = plan_of({shape}, levels_for({shape}).back());
    double bytes = 0;
    for (const PdbKey& key : plan.databases) bytes += estimated_bytes({shape}, key.tiles());
    EXPECT_LT(bytes, most_bytes);
    for (int blank = 0; blank < shape.cells(); ++blank) {
      std::vector<int> tiles = Board(shape, Goal::first).tiles();
      std::swap(tiles[0], tiles[blank]);
      const int home = Frame(Board(shape, tiles)).puzzle().blank_home;
      const auto pool = std::ranges::find(plan.pools, home, &PoolPlan::blank_home);
      ASSERT_TRUE(pool != plan.pools.end() && pool->partitions.size() >= 2);
      for (const auto& partition : pool->partitions) {
        for (int cell = 0; cell < shape.cells(); ++cell) {
          const auto has_it = [&](std::size_t piece) {
            return has_cell(pool->pieces[piece].database.pattern, pool->pieces[piece].symmetry.of_cell(shape, cell));
          };
          ASSERT_EQ(std::ranges::count_if(partition, has_it), cell == home ? 0 : 1);
        }
      }
      for (const auto& [key, symmetry] : pool->pieces)
        ASSERT_NE(grid.connected_to(symmetry.of_cell(shape, home), ~key.pattern) & key.blank_homes, 0U);
    }
  }
}

// Users have these in their caches.
TEST(Pools, UseTheLargeTablesOfRelease1) {
  const auto names_at = [](Shape shape, std::size_t below_the_top) {
    const std::vector<PdbLevel> levels = levels_for({shape});
    std::set<std::string> names;
    for (const PdbKey& key : plan_of({shape}, levels[levels.size() - 1 - below_the_top]).databases)
      if (key.tiles() >= 7) names.insert(database_name({shape}, key));
    return names;
  };
  const std::set<std::string> of_4x4{"4x4-blank0-8tiles-ff00", "4x4-blank0-7tiles-fe"};
  const std::set<std::string> of_5x5{"5x5-blank0-7tiles-1ce1000", "5x5-blank0-7tiles-4ee", "5x5-blank0-7tiles-ce6",
                                     "5x5-blank0-7tiles-f38000"};
  EXPECT_EQ(names_at({4, 4}, 1), of_4x4);
  EXPECT_EQ(names_at({5, 5}, 1), of_5x5);
  EXPECT_TRUE(std::ranges::includes(names_at({4, 4}, 0), of_4x4));
  EXPECT_TRUE(std::ranges::includes(names_at({5, 5}, 0), of_5x5));
}

TEST(Pools, SolveFifteenPuzzlesAsBidirectionalSearchDoes) {
  if (FEWEST_SANITIZED) GTEST_SKIP() << "the 8-tile database takes too long to build";
  const Board goal({4, 4}, Goal::spiral);
  SolverState state(goal, {}, {.level_cost = at_once});
  state.thresholds.plan.nodes_before_a_probe = 1;
  support::Random random(18);
  for (int trial = 0; trial < 60; ++trial) {
    const Board board = random_walk(goal, 24 + trial % 4, random);
    const int shortest = solve_by({Algorithm::bidirectional}, board, goal).cost;
    ASSERT_TRUE(is_shortest(solve_tuned(state, board, Aim::one, {}), board, goal, shortest));
  }
  EXPECT_TRUE(state.schedule.serves_every_goal());
}

}  // namespace
}  // namespace fewest::test
