// The form in which the tuned searches see a board.
//
// Each tile is named by its home cell, so that every goal becomes 0, 1, 2, ... The board is also
// turned so that it is no wider than it is high, with the blank's home as near the top left as
// symmetry allows. One set of tables then serves all goals whose blanks are in symmetric cells.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tiles/moves.hpp"

namespace fewest::tiles {

// A reflection or quarter turn: the transposition comes first, then the flips.
struct Symmetry {
  bool transpose = false;
  bool flip_rows = false;
  bool flip_cols = false;

  [[nodiscard]] Shape of(Shape shape) const { return transpose ? Shape{shape.cols, shape.rows} : shape; }
  [[nodiscard]] int of_cell(Shape shape, int cell) const;
  [[nodiscard]] Move of_move(Move move) const;
};

// All that tables depend on.
struct Puzzle {
  Shape shape;
  int home = 0;  // The blank's goal cell, and so its name.
  Metric metric = Metric::single_tile;

  // Those that leave the shape and the blank's home as they are, the identity first.
  [[nodiscard]] std::vector<Symmetry> symmetries() const;
};

struct Position {
  std::vector<std::uint16_t> tiles;  // For each cell, the home of the tile in it.
  int blank = 0;

  static Position solved(const Puzzle& puzzle);

  // The move must be legal.
  void slide(Shape shape, Move move) {
    const int cell = neighbour(shape, blank, move);
    std::swap(tiles[std::exchange(blank, cell)], tiles[cell]);
  }
};

class Frame {
 public:
  explicit Frame(const Board& goal, Metric metric = Metric::single_tile);

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] Position position_of(const Board& board) const;
  [[nodiscard]] Board board_of(const Position& position) const;
  [[nodiscard]] std::string letters_of(const Moves& moves) const;  // As the user's board has them.

 private:
  Board goal_;
  Symmetry turn_;
  Puzzle puzzle_;
  std::vector<std::uint16_t> home_of_;  // By the user's tile number.
};

}  // namespace fewest::tiles
