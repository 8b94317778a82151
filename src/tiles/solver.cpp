#include <algorithm>
#include <utility>

#include <fewest/tiles/solver.hpp>

#include "tiles/ladder.hpp"
#include "tiles/parity.hpp"

namespace fewest::tiles {

std::vector<Board> Solution::boards() const {
  if (!start) return {};
  std::vector<Board> all{*start};
  for (const char move : moves) {
    all.push_back(all.back());
    all.back().slide(move);
  }
  return all;
}

class Solver::Impl {
 public:
  Impl(const Board& goal, const Settings& settings)
      : goal_(goal), frame_(goal), ladder_(frame_.puzzle(), TableCache(settings.cache)) {}

  Solution solve(const Board& board, const Options& options) {
    require_same_shape(board, goal_);
    detail::Meter meter(options);
    Solution solution;
    meter.run(solution, [&] {
      if (auto reason = why_unsolvable(board, goal_)) {
        solution.algorithm = "parity";
        solution.notes.push_back(*std::move(reason));
      } else if (const auto moves = deepen(frame_.position_of(board), meter, solution)) {
        solution.status = Status::found;
        solution.cost = solution.lower_bound;
        solution.optimal = true;
        solution.moves = frame_.letters_of(*moves);
        solution.start = board;
      }
    });
    return solution;
  }

 private:
  // IDA*. Every solution has the estimate's parity, so the bound rises by two.
  std::optional<Moves> deepen(const Position& start, detail::Meter& meter, Solution& solution) {
    constexpr double growth = 6;  // Of an iteration over the one before.
    int& bound = solution.lower_bound;
    std::optional<Moves> found;
    std::unique_ptr<Prover> prover;
    ladder_.begin(meter);
    for (std::uint64_t nodes = 0;; bound += 2) {
      if (ladder_.climb_if_due(static_cast<double>(nodes) * growth, meter, solution.notes) || !prover) {
        prover = ladder_.prover(start);
        bound = std::max(bound, prover->estimate());
        solution.algorithm = prover->name();
      }
      if (bound == 0) return Moves{};
      meter.progress.lower_bound = bound;
      const std::uint64_t before = meter.stats.expanded;
      if (meter.alive()) {
        prover->search(bound, meter, [&](const Moves& moves) {
          found = moves;
          return false;
        });
      }
      nodes = meter.stats.expanded - before;
      ladder_.record_search(nodes);
      if (found || meter.stopped()) return found;
    }
  }

  Board goal_;
  Frame frame_;
  Ladder ladder_;
};

Solver::Solver(Shape shape, const Settings& settings) : Solver(Board(shape), settings) {}
Solver::Solver(const Board& goal, const Settings& settings) : impl_(std::make_unique<Impl>(goal, settings)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Board& board, const Options& options) { return impl_->solve(board, options); }

}  // namespace fewest::tiles
