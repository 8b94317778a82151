// The queue of a breadth-first search over cells. It holds only the frontier, and hands its loop
// raw pointers, with room for a batch of expansions, so that adding a cell needs no branch.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <vector>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

class CellQueue {
 public:
  static constexpr std::size_t batch = 1024;  // Expansions between two looks at the room and the budgets.

  CellIndex* head = nullptr;
  CellIndex* tail = nullptr;

  void clear() { head = tail = cells_.data(); }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(tail - head); }

  // Makes room for the neighbours of `batch` cells.
  void make_room() {
    constexpr std::size_t needed = 4 * batch;
    assert(head <= tail && tail <= cells_.data() + cells_.size());
    if (static_cast<std::size_t>(cells_.data() + cells_.size() - tail) > needed) return;
    const std::size_t waiting = size();
    if (head != cells_.data()) std::copy(head, tail, cells_.data());
    cells_.resize(std::max(cells_.size(), 2 * (waiting + needed)));  // Doubled, so that the copying is amortised.
    head = cells_.data();
    tail = head + waiting;
  }

  void push(CellIndex cell) {
    make_room();
    *tail++ = cell;
  }

 private:
  std::vector<CellIndex> cells_;
};

}  // namespace fewest::grid
