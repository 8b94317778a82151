// Distances for one tile pattern, one bit a position.
//
// The distance is the number of moves that the pattern's own tiles need, so those of disjoint
// patterns add up (Korf and Felner, 2002). Because a position includes the blank's region, each
// such move changes the distance by exactly one, and bit 1 of the new distance says which way
// (Clausecker and Reinefeld, 2019). A search therefore carries the distance along with it;
// distance() walks to the goal to find the first one.
#pragma once

#include <memory>
#include <span>

#include "tiles/table.hpp"

namespace fewest::tiles {

class PatternTable final : public Table {
 public:
  PatternTable(const std::shared_ptr<const Planes>& planes, int home, CellSet pattern)
      : Table(planes, home, pattern, planes->size() * planes->orders().words()) {}

  [[nodiscard]] bool build(unsigned threads, const support::KeepGoing& keep_going) override;

  // `order` is the numbers of the tiles in `cells`, in reading order.
  [[nodiscard]] int distance(CellSet cells, int blank, std::span<const int> order) const;
};

}  // namespace fewest::tiles
