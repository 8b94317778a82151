// The blank's four moves, as numbers.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include <fewest/tiles/board.hpp>
#include <fewest/tiles/moves.hpp>

namespace fewest::tiles {

// An index into move_letters. The order is the textbook's, and opposite moves differ in bit 0.
using Move = std::uint8_t;
using Moves = std::vector<Move>;

inline constexpr std::string_view move_letters = "LRUD";
inline constexpr Move left = 0, right = 1, up = 2, down = 3;
inline constexpr std::array<Move, 4> all_moves{left, right, up, down};

constexpr Move opposite(Move move) { return move ^ 1; }
constexpr bool is_vertical(Move move) { return move >= up; }

// The cell that a move leads to, or -1 at the edge.
constexpr int neighbour(Shape shape, int cell, Move move) {
  switch (move) {
    case left: return cell % shape.cols > 0 ? cell - 1 : -1;
    case right: return cell % shape.cols < shape.cols - 1 ? cell + 1 : -1;
    case up: return cell >= shape.cols ? cell - shape.cols : -1;
    default: return cell + shape.cols < shape.cells() ? cell + shape.cols : -1;
  }
}

// The move from one cell towards another in its row or column.
constexpr Move move_towards(Shape shape, int from, int to) {
  if (from / shape.cols == to / shape.cols) return to < from ? left : right;
  return to < from ? up : down;
}

// The length of the blank's steps, as numbers or letters, in a metric.
int length_in(Metric metric, const auto& steps) {
  int length = 0;
  for (std::size_t i = 0; i < steps.size(); ++i)
    length += metric == Metric::single_tile || i == 0 || steps[i] != steps[i - 1] ? 1 : 0;
  return length;
}

// The step at which each move begins, and then the number of steps.
inline std::vector<std::size_t> move_starts(Metric metric, std::string_view steps) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i <= steps.size(); ++i)
    if (metric == Metric::single_tile || i == 0 || i == steps.size() || steps[i] != steps[i - 1]) starts.push_back(i);
  return starts;
}

inline int cell_distance(Shape shape, int a, int b) {
  return std::abs(a / shape.cols - b / shape.cols) + std::abs(a % shape.cols - b % shape.cols);
}

}  // namespace fewest::tiles
