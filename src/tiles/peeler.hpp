// Solves a board of any size as people do: an outer row or column at a time, a tile at a time.
//
// What is left is always a rectangle that holds the blank's home, and so a smaller puzzle. Of the
// blank's ways round a tile, it takes one that moves the other tiles towards their homes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tiles/frame.hpp"

namespace fewest::tiles {

class Peeler {
 public:
  // The position must be solvable.
  Peeler(const Puzzle& puzzle, Position start);

  // Peels until at most this many cells are left, or two rows of two.
  void peel_to(int cells);

  // Solves what is left, which by then is a line or two rows of two.
  void finish();

  // What is left, as a puzzle of its own.
  [[nodiscard]] Puzzle core() const;
  [[nodiscard]] Position core_position() const;

  [[nodiscard]] const Moves& moves() const { return moves_; }

 private:
  struct Place {
    int row, col;
  };

  struct Mark {
    std::uint32_t search = 0;
    int cost = 0;
    Move arrival = 0;
  };

  [[nodiscard]] int distance(int a, int b) const;
  [[nodiscard]] int in_core(int cell) const;
  void slide(Move move);
  void peel(int first, int along, int inward, int length);
  void bring(int tile, int target, auto is_there);
  void bring_blank(std::span<const int> targets, int towards);
  void place_pair(const std::array<int, 6>& window);

  Puzzle puzzle_;
  Position position_;
  Place first_;  // The core's corners.
  Place last_;
  std::vector<Place> places_;
  std::vector<std::array<int, 4>> neighbours_;
  std::vector<int> cell_of_;  // By tile.
  std::vector<std::uint8_t> locked_;
  std::vector<Mark> marks_;
  std::vector<std::pair<int, int>> heap_;
  std::uint32_t searches_ = 0;
  Moves moves_;
};

}  // namespace fewest::tiles
