#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/search/error.hpp>
#include <fewest/search/method.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>
#include <fewest/tiles/board.hpp>
#include <fewest/tiles/partial_goal.hpp>

namespace fewest::platform {
class Communicator;
}

namespace fewest::tiles {
class Solver;
struct Settings;
}  // namespace fewest::tiles

namespace fewest::detail {

// Private to fewest-mpi. A Solver whose solve() and solve_all() are shared among the communicator's ranks.
// Each rank makes the same calls, and rank 0 has the answers. With solve_quickly(), a chosen method or an
// observer, a rank works alone, and the others need not call.
tiles::Solver distributed_solver(platform::Communicator& ranks, const tiles::PartialGoal& goal,
                                 const tiles::Settings& settings);

}  // namespace fewest::detail

namespace fewest::tiles {

/// A Solver's answer. If a budget stops the search, it holds the best solution known. There is none from a chosen
/// method, or if a deadline or a cancel comes before a board of more than about 30x30 has any.
struct Solution {
  Status status = Status::unreachable;
  int cost = 0;          ///< The length of `moves` in the solver's metric.
  bool optimal = false;  ///< No solution is shorter.
  int lower_bound = 0;   ///< Proven: every solution has at least this many moves.
  Stats stats{};
  std::string_view algorithm{};           ///< The name of the method that answered.
  std::string moves{};                    ///< One of UDLR for each step of the blank.
  std::vector<std::string> solutions{};   ///< From solve_all(): each like `moves`, in alphabetical order.
  std::optional<Board> start{};           ///< The board that `moves` solves; absent if there is no solution.
  std::vector<std::string> notes{};       ///< For a person: why a board is unsolvable, trouble with the cache.
  std::vector<Diagnostic> diagnostics{};  ///< The same as data.

  /// Every board from the start to the goal.
  [[nodiscard]] std::vector<Board> boards() const;

  explicit operator bool() const { return status == Status::found; }
};

/// What a Solver is made with.
struct Settings {
  Metric metric = Metric::single_tile;
  /// A folder for keeping the big tables between runs. Without one, no file is read or written.
  std::filesystem::path cache{};
  /// Anything but `automatic` runs on the generic engine, without tables, and serves only solve().
  /// VisitedSet::ranked serves boards of up to 20 cells.
  Method method{};
};

/// Solves boards towards one goal, keeping its tables from each to the next. It starts with none,
/// and gets bigger ones as the time spent searching comes to justify them. One call at a time.
class Solver {
 public:
  /// Throws Error for a method that does not serve this puzzle.
  explicit Solver(const Board& goal, const Settings& settings = {});
  explicit Solver(Shape shape, const Settings& settings = {});  ///< Towards Goal::last.
  explicit Solver(const PartialGoal& goal, const Settings& settings = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// A shortest solution. Throws Error if the board's shape is not the goal's.
  Solution solve(const Board& board, const Options& options = {});

  /// The same, with every shortest solution in Solution::solutions. This and solve_quickly() have
  /// methods of their own, so they throw Error if one was chosen or there is an observer.
  Solution solve_all(const Board& board, const Options& options = {});

  /// A short solution at once, for any size. It is marked optimal only if it is proven to be.
  Solution solve_quickly(const Board& board, const Options& options = {});

  /// Makes later calls of solve() run on the generic engine and report every event. An empty observer ends that.
  void observe(EventObserver<Board> observer);

  /// What solve() will run: Settings::method, with what it leaves open filled in.
  [[nodiscard]] Method method() const;

 private:
  friend Solver detail::distributed_solver(platform::Communicator&, const tiles::PartialGoal&, const tiles::Settings&);

  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace fewest::tiles
