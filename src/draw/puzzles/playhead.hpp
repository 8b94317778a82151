// Any board along a solution. It is cheapest to ask for them in order.
#pragma once

#include <cassert>
#include <cstddef>
#include <string_view>
#include <vector>

#include <fewest/draw/puzzles.hpp>

#include "tiles/moves.hpp"

namespace fewest::draw {

// A step takes the blank one cell. A move is one step, or in the multi-tile metric a run of them.
class Playhead {
 public:
  // The arguments must outlive it, and the steps must be legal.
  Playhead(const Puzzle& puzzle, std::string_view steps)
      : start_(puzzle.board), steps_(steps), move_starts_(tiles::move_starts(puzzle.metric, steps)), board_(start_) {}

  [[nodiscard]] int length() const { return static_cast<int>(move_starts_.size()) - 1; }  // In moves.

  const tiles::Board& after(int moves) {
    assert(moves >= 0 && moves <= length());
    if (move_starts_[moves] < steps_made_) {
      board_ = start_;
      steps_made_ = 0;
    }
    while (steps_made_ < move_starts_[moves]) board_.slide(steps_[steps_made_++]);
    return board_;
  }

  // Moves count from 1, and move 0 has no steps.
  [[nodiscard]] std::string_view steps_of(int move) const {
    return move == 0 ? "" : steps_.substr(move_starts_[move - 1], move_starts_[move] - move_starts_[move - 1]);
  }

 private:
  const tiles::Board& start_;
  std::string_view steps_;
  std::vector<std::size_t> move_starts_;
  tiles::Board board_;
  std::size_t steps_made_ = 0;
};

}  // namespace fewest::draw
