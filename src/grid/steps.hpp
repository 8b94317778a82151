// The eight steps, and what the rules make of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include <fewest/grid/router.hpp>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// The textbook's right, down, left, up; then the diagonal after each of those, clockwise.
inline constexpr std::array<Cell, 8> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
inline constexpr int straight_steps = 4;

// A direction is a position in `steps`.
inline constexpr int east = 0, south = 1, west = 2, north = 3;
inline constexpr int south_east = 4, south_west = 5, north_west = 6, north_east = 7;

constexpr int opposite(int direction) { return direction ^ 2; }

constexpr Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col}; }
constexpr Cell operator*(Cell a, int times) { return {a.row * times, a.col * times}; }

constexpr int sign(int x) { return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0); }
constexpr Cell heading(Cell from, Cell to) { return {sign(to.row - from.row), sign(to.col - from.col)}; }
constexpr int step_count(Diagonals diagonals) { return diagonals == Diagonals::none ? 4 : 8; }

// Whether a diagonal step may pass the corner of a blocked cell.
constexpr bool cuts_corners(Diagonals diagonals) {
  return diagonals == Diagonals::cut || diagonals == Diagonals::squeeze;
}

// Whether a diagonal step may pass between two side cells.
constexpr bool sides_allow(Diagonals diagonals, bool one_open, bool other_open) {
  switch (diagonals) {
    case Diagonals::none: return false;
    case Diagonals::strict: return one_open && other_open;
    case Diagonals::cut: return one_open || other_open;
    default: return true;
  }
}

inline bool can_step(const BitGrid& open, Diagonals diagonals, CellIndex from, Cell step) {
  const CellIndex down = step.row * open.stride;
  if (!open[from + down + step.col]) return false;
  return step.row == 0 || step.col == 0 || sides_allow(diagonals, open[from + down], open[from + step.col]);
}

// The steps of a shortest route across open ground. Without diagonals, each diagonal stands for two straight steps.
struct OctileSteps {
  int straight = 0;
  int diagonal = 0;

  OctileSteps(int rows, int cols) : straight(std::abs(rows - cols)), diagonal(std::min(rows, cols)) {}
  OctileSteps(Cell a, Cell b) : OctileSteps(std::abs(a.row - b.row), std::abs(a.col - b.col)) {}

  static OctileSteps counted(int straight_count, int diagonal_count) {
    OctileSteps count(0, 0);
    count.straight = straight_count;
    count.diagonal = diagonal_count;
    return count;
  }

  [[nodiscard]] int steps() const { return straight + diagonal; }
  OctileSteps operator+(OctileSteps more) const { return counted(straight + more.straight, diagonal + more.diagonal); }
};

}  // namespace fewest::grid
