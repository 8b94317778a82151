// Moves as people write and count them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <fewest/tiles/board.hpp>

namespace fewest::tiles {

/// How moves are written. The examples are the same three steps.
enum class Notation : std::uint8_t {
  blank,    ///< The directions in which the blank goes: "RRD". Solution::moves is written so.
  tile,     ///< The directions in which the tiles go, with the length of each run: "L2U".
  numbers,  ///< The tiles that slide: "5 6 8", or "5,6 8" in the multi-tile metric.
};

/// One move of someone's solution: a direction with a count, or else the tile to slide.
struct WrittenMove {
  std::string text{};                   ///< As it was written, for messages.
  char direction = 0;                   ///< Where the blank goes, in any notation: one of UDLR, or 0 if `tile` says.
  int count = 1;                        ///< How many cells the blank goes in that direction.
  int tile = 0;                         ///< The tile to slide, with any between it and the blank.
  Notation notation = Notation::blank;  ///< The notation in which `text` was read.

  bool operator==(const WrittenMove&) const = default;
};

/// Writes the blank's steps from a board, such as Solution::moves, in a notation.
/// Throws Error if one of them is not a legal step.
std::string write_moves(const Board& start, std::string_view steps, Notation notation,
                        Metric metric = Metric::single_tile);

/// The board after these moves. Throws Error, naming the first that is illegal.
Board scramble(const Board& board, std::span<const WrittenMove> moves, Metric metric = Metric::single_tile);

/// How many moves the blank's steps count as.
int length_in(Metric metric, std::string_view steps);

}  // namespace fewest::tiles
