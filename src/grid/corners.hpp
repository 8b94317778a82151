// A map reduced to its corners: the cells at which a shortest route may have to turn.
//
// Two cells are linked if a canonical route joins them and passes no corner. Any shortest route can
// be made of such links (the subgoal graph of Uras, Koenig and Hernández, 2013).
#pragma once

#include <cstdint>
#include <vector>

#include "grid/fans.hpp"

namespace fewest::grid {

class Corners {
 public:
  // `open` must stay as it is while this is in use.
  Corners(const BitGrid& open, const JumpLines& lines, Diagonals diagonals);

  // Corners are numbered in reading order.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] bool contains(Cell cell) const { return corners_[corners_.index(cell)]; }
  [[nodiscard]] std::uint32_t number_of(Cell cell) const {
    const auto at = static_cast<std::uint32_t>(corners_.index(cell));
    return before_[at / 64] + support::count_bits(corners_.words()[at / 64] & ((std::uint64_t{1} << at % 64) - 1));
  }

  // Puts in `linked` the corners that an open cell is linked to.
  void find_links(Cell from, std::vector<Cell>& linked) const;

  // Extends a route along a link, in either direction, keeping its heading if it can.
  void follow_link(Waypoints& route, Cell to) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  Corners(const BitGrid& open, const BitGrid& passable, Diagonals diagonals);

  template <int Fan>
  void find_in_fan(Cell from, const std::array<int, 4>& free, std::vector<Cell>& linked) const;

  const BitGrid& open_;
  Diagonals diagonals_;
  JumpLines lines_;  // They stop at every corner.
  BitGrid corners_;
  std::vector<std::uint32_t> before_;  // For each word, the corners before it.
  std::vector<Cell> cells_;
};

}  // namespace fewest::grid
