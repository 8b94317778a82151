// The canonical form in which the tuned searches see a board.
//
// A tile's home is its cell in the goal. Each tile is named by its home, so that every goal becomes
// 0, 1, 2, ... The board is also turned so that it is no wider than it is high, with the blank's home
// as near the top left as symmetry allows. One set of pattern databases then serves all goals whose
// blanks are in symmetric cells.
#pragma once

#include <cassert>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tiles/moves.hpp"

namespace fewest::tiles {

// A reflection or a turn of the board. The transposition comes first, and then the flips.
struct Symmetry {
  bool transpose = false;
  bool flip_rows = false;
  bool flip_cols = false;

  [[nodiscard]] Shape of_shape(Shape shape) const { return transpose ? Shape{shape.cols, shape.rows} : shape; }
  [[nodiscard]] int of_cell(Shape shape, int cell) const;  // `shape` is the board's before it is turned.
  [[nodiscard]] Move of_move(Move move) const;
};

// A canonical puzzle: all that a pattern database or a census depends on.
struct Puzzle {
  Shape shape;
  int blank_home = 0;  // This is also the blank's name in a Position.
  Metric metric = Metric::single_tile;

  [[nodiscard]] bool is_multi_tile() const { return metric == Metric::multi_tile; }

  // The symmetries that leave the shape and the blank's home as they are. The identity is first.
  [[nodiscard]] std::vector<Symmetry> symmetries() const;
};

// A canonical board. It is solved when `tiles` is sorted.
struct Position {
  std::vector<std::uint16_t> tiles;  // For each cell, the home of the tile in it.
  int blank = 0;                     // The blank's cell.

  static Position solved(const Puzzle& puzzle);

  void slide(Shape shape, Move move) {
    const int cell = neighbour(shape, blank, move);
    assert(cell >= 0);
    std::swap(tiles[blank], tiles[cell]);
    blank = cell;
  }
};

// Translates between the user's boards and moves and the canonical ones.
class Frame {
 public:
  explicit Frame(const Board& goal, Metric metric = Metric::single_tile);

  [[nodiscard]] const Board& goal() const { return goal_; }
  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] Position position_of(const Board& board) const;
  [[nodiscard]] Board board_of(const Position& position) const;
  [[nodiscard]] std::string letters_of(const Moves& moves) const;

 private:
  Board goal_;
  Symmetry turn_;  // From the user's board to the canonical one.
  Puzzle puzzle_;
  std::vector<std::uint16_t> home_of_;  // By the user's tile number.
};

}  // namespace fewest::tiles
