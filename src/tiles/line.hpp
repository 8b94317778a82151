// One layer of the multi-tile metric along one row or column.
//
// The planes that differ only in where the blank is along a line are all one move from each other.
// So their sets are gathered into the first plane, a step at a time, and the union is handed back
// along the line: two shifts a plane, however long the line is.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "tiles/order_kernels.hpp"
#include "tiles/orders.hpp"

namespace fewest::tiles {

struct LinePlane {
  const std::uint64_t* from;  // Null if it has nothing new to give.
  std::uint64_t* into;
  Shift shift;  // From the plane before.
};

class LineSpreader {
 public:
  // For sets of the orders of the `tiles` smallest tiles.
  LineSpreader(const Orders& orders, int tiles)
      : orders_(orders), tiles_(tiles), carried_(orders.words(tiles)), spare_(carried_.size()) {}

  // Adds to each plane all that the line has to give. False if that is nothing.
  bool spread(std::span<const LinePlane> line) {
    std::size_t givers = line.size();
    while (givers > 0 && line[givers - 1].from == nullptr) --givers;
    if (givers == 0) return false;
    std::ranges::fill(carried_, 0);
    for (std::size_t i = givers; i-- > 0;) {
      if (line[i].from != nullptr) add_words(carried_.data(), line[i].from, carried_.size());
      carry(line[i].shift.undone());
    }
    for (const LinePlane& plane : line) {
      carry(plane.shift);
      add_words(plane.into, carried_.data(), carried_.size());
    }
    return true;
  }

 private:
  void carry(Shift shift) {
    if (!shift.moves()) return;
    std::ranges::fill(spare_, 0);
    orders_.add_shifted(spare_.data(), carried_.data(), shift, tiles_);
    carried_.swap(spare_);
  }

  const Orders& orders_;
  int tiles_;
  std::vector<std::uint64_t> carried_, spare_;
};

}  // namespace fewest::tiles
