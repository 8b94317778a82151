#include <gtest/gtest.h>

#include <deque>
#include <numeric>
#include <set>

#include "helpers/boards.hpp"
#include "helpers/folder.hpp"
#include "helpers/vector_targets.hpp"
#include "tiles/ladder.hpp"
#include "tiles/partitions.hpp"

namespace fewest::test {
namespace {

using namespace tiles;

TEST(Orders, EveryVectorTargetShiftsAsRotatingDoes) {
  for_each_vector_target([] {
    support::Random random(14);
    for (int trial = 0; trial < 60; ++trial) {
      const int count = 1 + trial % 9;
      const Orders orders(count, trial % 2 == 0 ? Orders::Pair::distinct : Orders::Pair::alike);
      const Shift shift{random.below(count), random.below(count)};
      std::vector<std::uint64_t> from(orders.words());
      std::vector<std::uint64_t> want = from;
      std::vector<std::uint64_t> got = from;
      std::vector<int> order(count);
      std::iota(order.begin(), order.end(), 0);
      for (int i = 0; i < 50; ++i) {
        random.shuffle(order);
        ASSERT_EQ(orders.bit_of(orders.order_of(orders.bit_of(order), count)), orders.bit_of(order));
        support::set_bit(from.data(), orders.bit_of(order));
        const int tile = order[shift.from];
        order.erase(order.begin() + shift.from);
        order.insert(order.begin() + shift.to, tile);
        support::set_bit(want.data(), orders.bit_of(order));
      }
      orders.add_shifted(got.data(), from.data(), shift, count);
      ASSERT_EQ(got, want) << count << " tiles";
    }
  });
}

// A search over cells in which only the pattern's moves cost anything. -1 is another tile, -2 the blank.
std::map<std::vector<int>, int> pattern_distances(Shape shape, int home, CellSet pattern) {
  std::vector<int> goal(shape.cells(), -1);
  int number = 0;
  support::for_each_bit(pattern, [&](int cell) { goal[cell] = number++; });
  goal[home] = -2;
  std::map<std::vector<int>, int> distances;
  for (std::deque<std::pair<std::vector<int>, int>> queue{{goal, 0}}; !queue.empty();) {
    const auto [cells, distance] = queue.front();
    queue.pop_front();
    if (!distances.emplace(cells, distance).second) continue;
    const auto blank = static_cast<int>(std::ranges::find(cells, -2) - cells.begin());
    for (const Move move : all_moves) {
      const int cell = neighbour(shape, blank, move);
      if (cell < 0) continue;
      std::vector<int> next = cells;
      std::swap(next[blank], next[cell]);
      queue.insert(cells[cell] < 0 ? queue.begin() : queue.end(), {next, distance + (cells[cell] < 0 ? 0 : 1)});
    }
  }
  return distances;
}

TEST(PatternTable, HoldsTheDistancesOfAPlainSearch) {
  struct Case {
    Shape shape;
    int home;
    CellSet pattern;
  };
  for (const Case& c : {Case{{4, 2}, 2, 0b1111'0011},
                        {{3, 3}, 4, 0b1'0010'1011},
                        {{4, 3}, 0, 0b1100'0000'0110},
                        {{5, 5}, 7, 0x100'2000}}) {
    PatternTable table(std::make_shared<Planes>(c.shape, std::popcount(c.pattern)), c.home, c.pattern);
    ASSERT_TRUE(table.build(1, {}));
    int sampled = 0;
    for (const auto& [cells, distance] : pattern_distances(c.shape, c.home, c.pattern)) {
      if (++sampled % 5 != 0) continue;
      CellSet occupied = 0;
      std::vector<int> order;
      for (int cell = 0; cell < c.shape.cells(); ++cell) {
        if (cells[cell] < 0) continue;
        occupied |= only(cell);
        order.push_back(cells[cell]);
      }
      ASSERT_EQ(table.distance(occupied, static_cast<int>(std::ranges::find(cells, -2) - cells.begin()), order),
                distance);
    }
  }
}

Heuristic heuristic_for(const Puzzle& puzzle, int tiles) {
  std::vector<Heuristic::Tables> partitions;
  for (const Partition& partition : partitions_for(puzzle, tiles)) {
    partitions.emplace_back();
    for (const CellSet pattern : partition) {
      const auto table = std::make_shared<PatternTable>(std::make_shared<Planes>(puzzle.shape, std::popcount(pattern)),
                                                        puzzle.home, pattern);
      EXPECT_TRUE(table->build(1, {}));
      partitions.back().push_back(table);
    }
  }
  return {puzzle, partitions};
}

TEST(Heuristic, NeverOverestimatesAndLeadsToShortestSolutions) {
  support::Random random(15);
  for (const Shape shape : {Shape{2, 3}, {2, 4}, {4, 2}, {3, 3}}) {
    const Board goal = any_board(shape, random);
    const Frame frame(goal);
    const auto distances = all_distances(goal);
    for (int tiles = 3; tiles < shape.cells(); ++tiles) {
      const Heuristic heuristic = heuristic_for(frame.puzzle(), tiles);
      const Pruner pruner(frame.puzzle().shape, tiles * 2 - 4);
      for (int trial = 0; trial < 150; ++trial) {
        const Board board = random_board(goal, random);
        const int distance = distances.at(board.tiles());
        const auto prover = table_prover(heuristic, pruner, frame.position_of(board));
        ASSERT_LE(prover->estimate(), distance);
        ASSERT_LE(conflict_prover(frame.puzzle(), frame.position_of(board))->estimate(), distance);
        if (distance == 0) continue;
        const Options options;
        fewest::detail::Meter meter(options);
        std::string found;
        Hindsight none;
        prover->search(
            {distance, none, meter, [&](const Moves& moves) { return (found = frame.letters_of(moves)).empty(); }});
        ASSERT_TRUE(solves(found, board, goal));
      }
    }
  }
}

TEST(Partitions, CoverEveryTileOnceForEveryShapeAndGoal) {
  for (int cols = 2; cols <= 5; ++cols) {
    for (int rows = cols; rows * cols <= max_table_cells; ++rows) {
      for (int home = 0; home < rows * cols; ++home) {
        for (int tiles = 5; tiles <= (cols == 5 ? 7 : 8); ++tiles) {
          const auto partitions = partitions_for({{rows, cols}, home}, tiles);
          for (const Partition& partition : partitions) {
            ASSERT_EQ(std::accumulate(partition.begin(), partition.end(), only(home)), only(rows * cols) - 1);
            for (const CellSet pattern : partition) ASSERT_LE(std::popcount(pattern), tiles);
          }
        }
      }
    }
  }
}

// Following the automaton must still reach every board at its true distance, by fewer sequences.
TEST(Pruner, LosesNoBoardAndNoDistance) {
  for (const Shape shape : {Shape{3, 2}, {3, 3}, {4, 4}}) {
    const int depth = shape.cols == 4 ? 10 : 15;
    const Board start(shape);
    const auto walk = [&](int length) {
      const Pruner pruner(shape, length);
      std::map<std::vector<int>, int> distances;
      std::vector<std::pair<Board, Pruner::State>> layer{{start, Pruner::start(start.blank())}};
      for (int moves = 0; moves <= depth; ++moves) {
        for (const auto& [board, state] : std::exchange(layer, {})) {
          distances.emplace(board.tiles(), moves);
          for (const Move move : all_moves) {
            if (pruner.after(state)[move] == Pruner::forbidden) continue;
            layer.emplace_back(board, pruner.after(state)[move]);
            EXPECT_NE(layer.back().first.slide(move_letters[move]), 0);
          }
        }
      }
      return std::pair{distances, layer.size()};
    };
    const auto plain = walk(2);
    const auto pruned = walk(8);
    EXPECT_EQ(pruned.first, plain.first);
    EXPECT_LT(pruned.second, plain.second);
  }
}

TEST(TableCache, RebuildsWhateverIsDamagedAndSaysSo) {
  const Folder folder;
  const auto stock = [&] { return Ladder({{6, 2}, 0}, TableCache(folder.path)).fill_cache({}); };
  ASSERT_TRUE(stock().notes.empty());
  ASSERT_FALSE(folder.files().empty());
  const auto file =
      std::ranges::min(folder.files(), {}, [](const auto& path) { return std::filesystem::file_size(path); });
  const std::string good = content_of(file);
  const auto flipped = [&](std::size_t at) {
    return std::string(good).replace(at, 1, 1, static_cast<char>(good[at] ^ 4));
  };
  for (const std::string& bad : {good.substr(0, good.size() / 2), std::string(), flipped(8), flipped(25),
                                 flipped(good.size() / 2), good + "x"}) {
    folder.write(file.filename(), bad);
    EXPECT_NE(TableCache::fault_in(file, 1), "");
    EXPECT_EQ(stock().notes.size(), 1U);
    EXPECT_TRUE(content_of(file) == good);
  }
}

TEST(TableCache, OpensAVersion1Table) {
  const Puzzle puzzle{{3, 3}, 0};
  const auto planes = std::make_shared<Planes>(puzzle.shape, 6);
  PatternTable built(planes, 0, 0x1F8);
  PatternTable loaded(planes, 0, 0x1F8);
  Notes notes;
  ASSERT_TRUE(built.build(1, {}));
  ASSERT_TRUE(
      TableCache(FEWEST_SOURCE_DIR "/tests/fixtures").load("3x3-blank0-6tiles-1f8", loaded.bytes(), 1, {}, notes));
  EXPECT_TRUE(std::ranges::equal(built.bytes(), loaded.bytes()));

  RunTable runs(planes, 0, 0x1F8);
  ASSERT_TRUE(
      TableCache(FEWEST_SOURCE_DIR "/tests/fixtures").load("3x3-blank0-6tiles-1f8-mtm", runs.bytes(), 1, {}, notes));
  EXPECT_EQ(runs.distance({0, 4, 5, 3, 7, 8}, 6), 1);
  RunTable rebuilt(planes, 0, 0x1F8);
  ASSERT_TRUE(rebuilt.build(1, {}));
  EXPECT_TRUE(std::ranges::equal(rebuilt.bytes(), runs.bytes()));
}

}  // namespace
}  // namespace fewest::test
