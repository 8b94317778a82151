// Checks someone's solution.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fewest/search/error.hpp>
#include <fewest/search/options.hpp>
#include <fewest/tiles/board.hpp>
#include <fewest/tiles/moves.hpp>
#include <fewest/tiles/solver.hpp>

namespace fewest::tiles {

/// The answer of check_moves(). Moves are counted in the metric, and numbered from 1.
struct Review {
  std::string steps{};                ///< One of UDLR for each step of the blank, as far as the moves are legal.
  int length = 0;                     ///< How many moves those steps are.
  std::optional<int> illegal_move{};  ///< The first move that cannot be made.
  std::string fault{};                ///< For a person: what is wrong with that move.
  bool solved = false;                ///< Every move is legal, and they end at the goal.
  /// A shortest solution of the board, looked for only if every move is legal. Its statistics are the whole review's.
  Solution shortest{};
  /// The moves that led no nearer to the goal. Absent if a budget ran out, or there is no `shortest`.
  std::optional<std::vector<int>> wasted{};
  /// Advice: that the moves would solve the board in another notation, and any trouble with the cache.
  std::vector<Diagnostic> diagnostics{};
};

/// Replays the moves, and then searches for those that were wasted. The budgets are for all of the
/// searching together, so the replay's verdict is given whatever they are. Settings::method is not used.
/// Throws Error if the board's shape is not the goal's.
Review check_moves(const Board& board, const PartialGoal& goal, std::span<const WrittenMove> moves,
                   const Settings& settings = {}, const Options& options = {});

}  // namespace fewest::tiles
