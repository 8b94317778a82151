// Solves a board of any size as people do: an outer row or column at a time, and a tile at a time.
//
// What is left to solve, the remainder, is always a rectangle that holds the blank's home, and so it is a
// smaller puzzle. Of the blank's ways round a tile, the solver takes one that moves other tiles towards their homes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "support/store.hpp"
#include "tiles/frame.hpp"

namespace fewest::tiles {

class RowColumnSolver {
 public:
  // It asks `keep_going` only after this many steps, which take about a hundredth of a second. So a board of up
  // to about 30x30 gets some solution even if its budget is spent.
  static constexpr std::size_t steps_before_budget = 50'000;

  // The position must be solvable.
  RowColumnSolver(const Puzzle& puzzle, Position start);

  // Solves lines until at most this many cells remain, or two rows of two, or a single line. False if
  // `keep_going`, which is asked before each line, gave it up.
  [[nodiscard]] bool reduce_to(int cells, const support::KeepGoing& keep_going = {});

  // Solves the remainder.
  void finish();

  // The remainder as a puzzle of its own.
  [[nodiscard]] Puzzle remainder() const;
  [[nodiscard]] Position remainder_position() const;

  [[nodiscard]] const Moves& steps() const { return steps_; }

 private:
  struct Place {
    int row, col;
  };

  // A row or a column at the remainder's edge.
  struct EdgeLine {
    int first;   // The cell that is solved first.
    int along;   // What takes a cell to the next in the line.
    int inward;  // What takes a cell into the remainder.
    int length;
  };

  // What the search for the blank's way knows of a cell.
  struct Label {
    std::uint32_t search = 0;  // The rest is stale unless this is the current search's number.
    int cost = 0;
    Move arrival = 0;
  };

  // The last two cells of a line, then the two inward of those, and then the two inward of those again.
  using Corner = std::array<int, 6>;

  [[nodiscard]] int distance(int a, int b) const;
  [[nodiscard]] int cell_in_remainder(int cell) const;
  void slide(Move move);
  void slide_to(int cell) { slide(move_towards(puzzle_.shape, position_.blank, cell)); }
  EdgeLine cut_off_line();
  void solve_line(const EdgeLine& line);
  void bring_tile(int tile, int target, auto is_there);
  void bring_blank(std::span<const int> targets, int towards);
  void place_last_pair(const Corner& corner);
  void finish_two_by_two();

  Puzzle puzzle_;
  Position position_;
  Place top_left_;  // The remainder's corners.
  Place bottom_right_;
  std::vector<Place> places_;  // By cell.
  std::vector<Neighbours> neighbours_;
  std::vector<int> cell_of_;             // By tile.
  std::vector<std::uint8_t> is_locked_;  // By cell: the blank may not go there.
  Moves steps_;

  // These are bring_blank()'s, and are kept so that it allocates nothing.
  std::vector<Label> labels_;
  std::vector<std::pair<int, int>> heap_;  // Priorities and cells.
  Moves way_back_;
  std::uint32_t searches_ = 0;
};

}  // namespace fewest::tiles
