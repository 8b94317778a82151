// A board that keeps its own lower bound up to date: the tiles' Manhattan distances, plus two moves
// for each tile that must leave its home row or column to let others pass (linear conflicts:
// Hansson, Mayer and Yung, 1992). A move changes the bound by exactly one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "tiles/frame.hpp"

namespace fewest::tiles {

class ConflictBoard {
 public:
  // What slide() changed.
  struct Undo {
    int blank, estimate;
    int* line;
    int detours;
  };

  ConflictBoard(const Puzzle& puzzle, Position position)
      : shape_(puzzle.shape),
        home_(puzzle.home),
        position_(std::move(position)),
        run_(std::max(shape_.rows, shape_.cols)) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      places_.push_back({cell / shape_.cols, cell % shape_.cols});
      neighbours_.emplace_back();
      for (const Move move : all_moves) neighbours_.back()[move] = neighbour(shape_, cell, move);
    }
    for (int cell = 0; cell < shape_.cells(); ++cell)
      if (cell != position_.blank) estimate_ += cell_distance(shape_, cell, position_.tiles[cell]);
    for (int axis = 0; axis < 2; ++axis)
      for (int line = 0; line < (axis == 0 ? shape_.rows : shape_.cols); ++line)
        estimate_ += detours_[axis].emplace_back(detours(axis, line));
  }

  [[nodiscard]] int estimate() const { return estimate_; }
  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] bool can_slide(Move move) const { return neighbours_[position_.blank][move] >= 0; }

  Undo slide(Move move) {
    const int blank = position_.blank;
    const int cell = neighbours_[blank][move];
    const int axis = is_vertical(move) ? 0 : 1;
    const int home = places_[position_.tiles[cell]][axis];
    const int before = std::abs(places_[cell][axis] - home);
    const int after = std::abs(places_[blank][axis] - home);
    int& line = detours_[axis][home];
    const Undo undo{blank, estimate_, &line, line};
    put_blank(cell);
    // Only the tile's home line can gain or lose a conflict, and only as the tile enters or leaves it.
    if (before == 0 || after == 0) line = detours(axis, home);
    estimate_ += after - before + line - undo.detours;
    return undo;
  }

  void revert(const Undo& undo) {
    put_blank(undo.blank);
    estimate_ = undo.estimate;
    *undo.line = undo.detours;
  }

 private:
  void put_blank(int cell) {
    std::swap(position_.tiles[position_.blank], position_.tiles[cell]);
    position_.blank = cell;
  }

  // Of the tiles in their home line, all but a longest increasing run must step out and back.
  int detours(int axis, int line) {
    const int step = axis == 0 ? 1 : shape_.cols;
    const int first = axis == 0 ? line * shape_.cols : line;
    const int end = axis == 0 ? first + shape_.cols : shape_.cells();
    int members = 0;
    int longest = 0;
    for (int cell = first; cell < end; cell += step) {
      const int tile = position_.tiles[cell];
      if (places_[tile][axis] != line || tile == home_) continue;
      ++members;
      int at = longest;
      while (at > 0 && run_[at - 1] > tile) --at;
      run_[at] = tile;
      longest = std::max(longest, at + 1);
    }
    return 2 * (members - longest);
  }

  Shape shape_;
  int home_;
  Position position_;
  std::vector<std::array<int, 2>> places_;  // Each cell's row and column.
  std::vector<std::array<int, 4>> neighbours_;
  std::array<std::vector<int>, 2> detours_;  // For each row, and for each column.
  std::vector<int> run_;                     // The least last tile of an increasing run of each length.
  int estimate_ = 0;
};

}  // namespace fewest::tiles
