// Distances for one tile pattern, one bit a position.
//
// The distance is the number of moves that the pattern's own tiles need, so those of disjoint
// patterns add up (Korf and Felner, 2002). Because a position includes the blank's region, each
// such move changes the distance by exactly one, and bit 1 of the new distance says which way
// (Clausecker and Reinefeld, 2019). A search therefore carries the distance along with it;
// distance() walks to the goal to find the first one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "support/memory.hpp"
#include "support/store.hpp"
#include "tiles/frame.hpp"
#include "tiles/planes.hpp"

namespace fewest::tiles {

class PatternTable {
 public:
  // An empty table, to be filled by build() or through bytes(). `pattern` is the tiles' home cells.
  PatternTable(std::shared_ptr<const Planes> planes, int home, CellSet pattern);

  // Needs as much memory again while it runs. False if `keep_going` gave it up.
  [[nodiscard]] bool build(unsigned threads, const support::KeepGoing& keep_going);

  [[nodiscard]] const Planes& planes() const { return *planes_; }
  [[nodiscard]] CellSet pattern() const { return pattern_; }
  [[nodiscard]] const std::uint64_t* words() const { return bits_.data(); }
  [[nodiscard]] std::span<std::byte> bytes() { return bits_.bytes(); }

  // A pattern's tiles are numbered from 0 in the order of their homes.
  [[nodiscard]] int number_of(int tile) const { return std::popcount(pattern_ & (only(tile) - 1)); }

  // `order` is the numbers of the tiles in `cells`, in reading order.
  [[nodiscard]] int distance(CellSet cells, int blank, std::span<const int> order) const;

 private:
  std::shared_ptr<const Planes> planes_;
  int home_;
  CellSet pattern_;
  support::ZeroArray<std::uint64_t> bits_;
};

}  // namespace fewest::tiles
