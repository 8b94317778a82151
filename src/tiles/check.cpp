// Replays someone's moves, and finds those that were wasted.
#include <algorithm>
#include <cassert>
#include <utility>

#include <fewest/detail/meter.hpp>
#include <fewest/tiles/check.hpp>

#include "support/slices.hpp"
#include "tiles/diagnostics.hpp"
#include "tiles/moves.hpp"
#include "tiles/parity.hpp"
#include "tiles/replay.hpp"

namespace fewest::tiles {
namespace {

std::optional<Diagnostic> advise_other_notation(const Board& board, const PartialGoal& goal,
                                                std::span<const WrittenMove> moves, Metric metric) {
  const std::optional<Board> end = board_in_the_other_notation(board, moves, metric);
  if (moves.empty() || !end || !goal.is_met_by(*end)) return std::nullopt;
  if (moves.front().notation == Notation::tile)
    return Diagnostic{ErrorCode::ambiguous, "they solve it as the blank's moves", {{"notation", "blank"}}};
  return Diagnostic{ErrorCode::ambiguous, "they solve it as the tiles' moves", {{"notation", "tile"}}};
}

// The moves made plus the fewest moves still needed never falls, and it rises at each wasted move. So a
// stretch over which that sum stays level has no wasted move, and the rises are found by bisection.
class WasteFinder {
 public:
  WasteFinder(const PartialGoal& goal, const Settings& settings, const Options& options, Review& review)
      : solver_(goal, {.metric = settings.metric, .cache = settings.cache}),
        meter_(options),
        review_(review),
        starts_(move_starts(settings.metric, review.steps)) {}

  void run(const Board& board) {
    review_.shortest = solve(board);
    if (review_.shortest) {
      const Probe first{0, board, review_.shortest.cost};
      const std::optional<Probe> last = probe_after(review_.length, first);
      if (last && bisect(first, *last)) review_.wasted = std::move(wasted_);
    }
    review_.shortest.stats = meter_.stats;
  }

 private:
  // The board after some of the moves, and its distance from the goal.
  struct Probe {
    int moves_made;
    Board board;
    int moves_needed;

    [[nodiscard]] int total() const { return moves_made + moves_needed; }
  };

  // Each search has what the earlier ones have left of the budgets, and its progress goes on from theirs.
  [[nodiscard]] Options remaining_options() const {
    Options options = support::budgets_after(meter_.options(), meter_.elapsed(), meter_.stats.expanded);
    if (!options.progress) return options;
    options.progress = [this](Progress progress) {
      progress.seconds = meter_.elapsed();
      progress.expanded += meter_.stats.expanded;
      meter_.options().progress(progress);
    };
    return options;
  }

  Solution solve(const Board& board) {
    Solution solution = solver_.solve(board, remaining_options());
    Stats& total = meter_.stats;
    total.generated += solution.stats.generated;
    total.seconds += solution.stats.seconds;
    total.setup_seconds += solution.stats.setup_seconds;
    total.peak_bytes = std::max(total.peak_bytes, solution.stats.peak_bytes);
    std::ignore = meter_.spend(solution.stats.expanded);
    if (solution.status != Status::unreachable)
      for (const Diagnostic& trouble : solution.diagnostics) add_once(review_.diagnostics, trouble);
    return solution;
  }

  std::optional<Probe> probe_after(int moves_made, const Probe& earlier) {
    Board board = earlier.board;
    for (std::size_t step = starts_[earlier.moves_made]; step < starts_[moves_made]; ++step)
      board.slide(review_.steps[step]);
    const Solution solution = solve(board);
    if (!solution) return std::nullopt;
    return Probe{moves_made, std::move(board), solution.cost};
  }

  // False if a budget ran out. The meter is asked here too, because an easy board is solved whatever its budget.
  bool bisect(const Probe& first, const Probe& last) {
    assert(first.total() <= last.total());
    if (first.total() == last.total()) return true;
    if (last.moves_made == first.moves_made + 1) {
      wasted_.push_back(last.moves_made);
      return true;
    }
    if (!meter_.alive()) return false;
    const std::optional<Probe> middle = probe_after((first.moves_made + last.moves_made) / 2, first);
    return middle && bisect(first, *middle) && bisect(*middle, last);
  }

  Solver solver_;
  detail::Meter meter_;
  Review& review_;
  std::vector<std::size_t> starts_;
  std::vector<int> wasted_;
};

}  // namespace

Review check_moves(const Board& board, const PartialGoal& goal, std::span<const WrittenMove> moves,
                   const Settings& settings, const Options& options) {
  require_same_shape(board, goal);
  Review review;
  Replay replay(board, settings.metric);
  for (const WrittenMove& move : moves) {
    const std::optional<std::string> fault = replay.play(move);
    if (!fault) continue;
    // The step that failed may begin a move, or go on with the last one.
    review.illegal_move = length_in(settings.metric, replay.steps() + move.direction);
    review.fault = Replay::describe_fault(*review.illegal_move, move, *fault);
    break;
  }
  review.steps = replay.steps();
  review.length = length_in(settings.metric, review.steps);
  review.solved = !review.illegal_move && goal.is_met_by(replay.board());
  if (!review.solved)
    if (auto advice = advise_other_notation(board, goal, moves, settings.metric)) review.diagnostics.push_back(*advice);
  if (!review.illegal_move) WasteFinder(goal, settings, options, review).run(board);
  return review;
}

}  // namespace fewest::tiles
