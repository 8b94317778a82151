// The eight steps, and what the rules make of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fewest/grid/router.hpp>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// The textbook's right, down, left, up; then the diagonal after each of those, clockwise.
inline constexpr std::array<Cell, 8> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
inline constexpr int straight_steps = 4;

constexpr Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col}; }
constexpr Cell operator*(Cell a, int times) { return {a.row * times, a.col * times}; }

constexpr int sign(int x) { return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0); }
constexpr Cell heading(Cell from, Cell to) { return {sign(to.row - from.row), sign(to.col - from.col)}; }
constexpr int step_count(Diagonals diagonals) { return diagonals == Diagonals::none ? 4 : 8; }

// Whether a diagonal step may pass between two side cells.
constexpr bool sides_allow(Diagonals diagonals, bool one_open, bool other_open) {
  switch (diagonals) {
    case Diagonals::none: return false;
    case Diagonals::strict: return one_open && other_open;
    case Diagonals::cut: return one_open || other_open;
    default: return true;
  }
}

inline bool can_step(const BitGrid& open, Diagonals diagonals, Index from, Cell step) {
  const Index down = step.row * open.stride;
  if (!open[from + down + step.col]) return false;
  return step.row == 0 || step.col == 0 || sides_allow(diagonals, open[from + down], open[from + step.col]);
}

// The steps of a shortest way across open ground. Without diagonals, each stands for two straight steps.
struct Span {
  int straight = 0;
  int diagonal = 0;

  Span(int rows, int cols) : straight(std::abs(rows - cols)), diagonal(std::min(rows, cols)) {}
  Span(Cell a, Cell b) : Span(std::abs(a.row - b.row), std::abs(a.col - b.col)) {}

  [[nodiscard]] int steps() const { return straight + diagonal; }
};

}  // namespace fewest::grid
