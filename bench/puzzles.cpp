#include <fstream>
#include <iterator>
#include <sstream>

#include <fewest/tiles.hpp>

#include "bench.hpp"
#include "tiles/generate.hpp"
#include "tiles/moves.hpp"

#ifdef FEWEST_HAS_RELEASE
#include "release/solver.hpp"
#endif

namespace fewest::bench {
namespace {

using tiles::Board;

// The last numbers of each line of a file that is somewhere in the folder; none if it is not.
std::vector<Board> boards_in(const Folder& folder, std::string_view name, tiles::Shape shape) {
  std::vector<Board> boards;
  if (folder.empty()) return boards;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    std::ifstream in(entry.path().filename() == name ? entry.path() : "");
    for (std::string line; std::getline(in, line);) {
      std::istringstream words(line);
      const std::vector<std::int64_t> numbers(std::istream_iterator<std::int64_t>(words), {});
      if (std::ssize(numbers) >= shape.cells())
        boards.emplace_back(shape, std::vector<int>(numbers.end() - shape.cells(), numbers.end()));
    }
  }
  return boards;
}

// IDA* with the Manhattan distance, towards the goal with the blank first (Korf, 1985).
class Manhattan {
 public:
  explicit Manhattan(const Board& board) : blank_(board.blank()) {
    std::ranges::copy(board.tiles(), tiles_.begin());
    for (int cell = 0; cell < 16; ++cell) {
      for (int home = 1; home < 16; ++home) away_[home][cell] = tiles::cell_distance(board.shape(), cell, home);
      for (const tiles::Move move : tiles::all_moves)
        if (const int next = tiles::neighbour(board.shape(), cell, move); next >= 0) beside_[cell].push_back(next);
    }
  }

  int solve() {
    int estimate = 0;
    for (int cell = 0; cell < 16; ++cell) estimate += away_[tiles_[cell]][cell];
    int bound = estimate;
    while (!search(blank_, -1, estimate, bound)) bound += 2;
    return bound;
  }

 private:
  bool search(int blank, int previous, int estimate, int moves_left) {
    if (estimate == 0) return true;
    for (const int cell : beside_[blank]) {
      if (cell == previous) continue;
      const int tile = tiles_[cell];
      const int next = estimate - away_[tile][cell] + away_[tile][blank];
      if (next >= moves_left) continue;
      tiles_[blank] = tile;
      if (search(cell, blank, next, moves_left - 1)) return true;
      tiles_[cell] = tile;
    }
    return false;
  }

  int blank_;
  std::array<int, 16> tiles_{};
  std::array<std::array<int, 16>, 16> away_{};
  std::array<std::vector<int>, 16> beside_;
};

// Each board is asked once, of the two in turn. Hard boards come first, so that both have their best tables.
void compare_with_release([[maybe_unused]] tiles::Solver& solver, [[maybe_unused]] const Board& hardest) {
#ifdef FEWEST_HAS_RELEASE
  release::Solver released(4);
  for (int i = 0; i < 4; ++i) released.solve(hardest.tiles());
  double ours = 0;
  double theirs = 0;
  for (std::uint64_t index = 0; index < 2'000; ++index) {
    const Board board = tiles::generate(Board({4, 4}, tiles::Goal::first), 2, index);
    const tiles::Solution solution = solver.solve(board, {.threads = 1});
    const release::Solution earlier = released.solve(board.tiles());
    require_same(solution.cost, earlier.cost);
    ours += solution.stats.seconds;
    theirs += earlier.seconds;
  }
  print_ratio("2,000 other boards, one thread", ours, "release 1.0.0", theirs);
#endif
}

}  // namespace

void puzzles(const Folder& folder) {
  const Board goal({4, 4}, tiles::Goal::first);
  std::vector<Board> boards = boards_in(folder, "korf100.txt", goal.shape());
  fmt::print("{} 15-puzzles\n", boards.empty() ? "100 random" : "Korf's");
  for (support::Random random(1); boards.size() < 100;) boards.push_back(tiles::random_board(goal, random));

  const Board sample = Board::parse("5 12 10 7 15 11 14 0 8 2 1 13 3 4 9 6");  // Korf's fourth.
  const double classic = seconds_for([&] { require_same(Manhattan(sample).solve(), 56); });
  print_ratio("one board, from no tables",
              seconds_for([&] { require_same(tiles::Solver(goal).solve(sample).cost, 56); }), "Manhattan IDA*",
              classic);

  tiles::Solver solver(goal);
  const auto solve_all = [&](unsigned threads) {
    for (const Board& board : boards) solver.solve(board, {.threads = threads});
  };
  fmt::print("  {:<34} {:>9}\n", "all, from no tables", support::in_time(seconds_for([&] { solve_all(0); }, 1)));
  const Board hardest = Board::parse("15 14 8 12 10 11 9 13 2 6 5 1 3 7 4 0");  // 80 moves (Korf and Schultze, 2005).
  double setup = 0;
  for (int i = 0; i < 4; ++i) setup += solver.solve(hardest).stats.setup_seconds;
  fmt::print("  {:<34} {:>9}\n", "building the 7-8 tables", support::in_time(setup));
  print_ratio("one board, 7-8 tables", seconds_for([&] { solver.solve(sample, {.threads = 1}); }), "Manhattan IDA*",
              classic);
  compare_with_release(solver, hardest);
  print_ratio("an 80-move board, all cores", seconds_for([&] { require_same(solver.solve(hardest).cost, 80); }),
              "one thread", seconds_for([&] { solver.solve(hardest, {.threads = 1}); }));
  fmt::print("\n");
}

void multi_tile(const Folder& /*folder*/) {
  fmt::print("The multi-tile metric\n");
  constexpr tiles::Metric metric = tiles::Metric::multi_tile;
  const Board goal({4, 4});
  support::Random random(1);
  tiles::Solver solver(goal, {.metric = metric});
  std::vector<Board> boards;
  while (boards.size() < 100) boards.push_back(tiles::random_board(goal, random));
  const auto solve_all = [&] {
    for (const Board& board : boards) solver.solve(board, {.threads = 1});
  };
  fmt::print("  {:<34} {:>9}\n", "100 random 4x4, from no tables", support::in_time(seconds_for(solve_all, 1)));
  fmt::print("  {:<34} {:>9}\n", "again, one thread", support::in_time(seconds_for(solve_all)));
  const Board sample = tiles::random_walk(goal, 36, random);
  tiles::Solver generic(goal, {.metric = metric, .method = {Algorithm::bidirectional}});
  print_ratio("a scramble of 36 steps", seconds_for([&] { solver.solve(sample, {.threads = 1}); }),
              "bidirectional search",
              seconds_for([&] { require_same(generic.solve(sample).cost, solver.solve(sample).cost); }, 1));
  fmt::print("\n");
}

void partial_goals(const Folder& /*folder*/) {
  fmt::print("Partial goals: building the table, and then the mean and the slowest of 1,000 random boards\n");
  const std::filesystem::path cache = FEWEST_BINARY_DIR "/partial-goal-tables";
  for (const auto& [name, goal] : {std::pair("4x4 fringe", tiles::PartialGoal::fringe({4, 4})),
                                   std::pair("5x5 row", tiles::PartialGoal::row({5, 5}))}) {
    for (const tiles::Metric metric : {tiles::Metric::single_tile, tiles::Metric::multi_tile}) {
      const tiles::Settings settings{.metric = metric, .cache = cache};
      const double building = seconds_for([&, &wanted = goal] { tiles::build_tables(wanted, settings); }, 1);
      tiles::Solver solver(goal, settings);
      constexpr int boards = 1'000;
      double total = 0;
      double slowest = 0;
      for (int index = 0; index < boards; ++index) {
        const Stats stats = solver.solve(tiles::generate(goal.example(), 1, index)).stats;
        total += stats.seconds;
        slowest = std::max(slowest, stats.seconds + stats.setup_seconds);
      }
      fmt::print("  {:<34} {:>9} {:>9} {:>9}\n",
                 fmt::format("{}, {}", name, metric == tiles::Metric::multi_tile ? "multi-tile" : "single-tile"),
                 support::in_time(building), support::in_time(total / boards), support::in_time(slowest));
      tiles::clear_tables(cache);
    }
  }
  fmt::print("\n");
}

void quick(const Folder& /*folder*/) {
  fmt::print("Quick solutions of a random board\n");
  support::Random random(1);
  for (const int side : {4, 5, 6, 10, 30, 100}) {
    const Board goal({side, side});
    const tiles::Solution solution = tiles::Solver(goal).solve_quickly(tiles::random_board(goal, random));
    fmt::print("  {:<34} {:>9}  {} moves, {:.2f}x the lower bound\n", fmt::format("{0}x{0}", side),
               support::in_time(solution.stats.seconds), support::grouped(solution.cost),
               static_cast<double>(solution.cost) / solution.lower_bound);
  }
  fmt::print("\n");
}

}  // namespace fewest::bench
