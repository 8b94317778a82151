// Replays someone's moves, and finds those that were wasted.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fewest/tiles/solver.hpp>

namespace fewest::tiles {

// A move as it was written: the blank's direction with a count, or else the tile to slide.
struct WrittenMove {
  std::string text;
  char direction = 0;
  int count = 1;
  int tile = 0;
};

// Moves are numbered from 1, in the metric.
struct Review {
  std::string steps;  // Of the blank, as far as they are legal.
  int length = 0;
  std::optional<int> illegal_move;
  std::string fault;  // What is wrong with that move.
  bool solved = false;
  Solution shortest;                       // Its statistics are those of the whole review.
  std::optional<std::vector<int>> wasted;  // The moves that led no nearer; absent if a budget ran out.
};

// The budgets are for the whole review.
Review review(const Board& board, const Board& goal, std::span<const WrittenMove> moves, const Settings& settings,
              const Options& options);

}  // namespace fewest::tiles
