// The blank's four moves as numbers, and the geometry of a board. Cells are numbered row by row from 0.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <fewest/tiles/board.hpp>
#include <fewest/tiles/moves.hpp>

namespace fewest::tiles {

// One step of the blank, as an index into move_letters. The order is the textbook's. Opposite moves
// differ in bit 0, and bit 1 is set for the vertical ones.
using Move = std::uint8_t;
using Moves = std::vector<Move>;

inline constexpr std::string_view move_letters = "LRUD";
inline constexpr Move left = 0, right = 1, up = 2, down = 3;
inline constexpr std::array<Move, 4> all_moves{left, right, up, down};

constexpr Move opposite(Move move) { return move ^ 1; }
constexpr bool is_vertical(Move move) { return move >= up; }

// 0 for a horizontal move and 1 for a vertical one.
constexpr int axis_of(Move move) { return move / 2; }

constexpr Move move_of(char letter) {
  assert(move_letters.find(letter) != std::string_view::npos);
  return static_cast<Move>(move_letters.find(letter));
}

// The cell that a move leads to, or -1 at the edge.
constexpr int neighbour(Shape shape, int cell, Move move) {
  switch (move) {
    case left: return cell % shape.cols > 0 ? cell - 1 : -1;
    case right: return cell % shape.cols < shape.cols - 1 ? cell + 1 : -1;
    case up: return cell >= shape.cols ? cell - shape.cols : -1;
    default: return cell + shape.cols < shape.cells() ? cell + shape.cols : -1;
  }
}

// neighbour() by move, which spares a search the division.
using Neighbours = std::array<int, all_moves.size()>;

constexpr Neighbours neighbours_of(Shape shape, int cell) {
  Neighbours cells{};
  for (const Move move : all_moves) cells[move] = neighbour(shape, cell, move);
  return cells;
}

// neighbours_of() every cell.
std::vector<Neighbours> neighbour_table(Shape shape);

// The move from one cell towards another in its row or column.
constexpr Move move_towards(Shape shape, int from, int to) {
  if (from / shape.cols == to / shape.cols) return to < from ? left : right;
  assert(from % shape.cols == to % shape.cols);
  return to < from ? up : down;
}

// The Manhattan distance.
inline int cell_distance(Shape shape, int a, int b) {
  return std::abs(a / shape.cols - b / shape.cols) + std::abs(a % shape.cols - b % shape.cols);
}

// A letter may name the blank's direction or the tile's, and people mistake one for the other. This is the board after
// the moves if each letter meant the opposite. There is none if one is then illegal, or names a tile.
std::optional<Board> board_in_the_other_notation(const Board& start, std::span<const WrittenMove> moves, Metric metric);

// The same as the public length_in(), for steps as numbers.
int length_in(Metric metric, const Moves& steps);

// The step at which each move begins, and then the number of steps.
std::vector<std::size_t> move_starts(Metric metric, std::string_view steps);

}  // namespace fewest::tiles
