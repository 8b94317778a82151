// Makes a map from a weight for each cell. It is much quicker than an edit for each cell, because
// the facts that Weights keeps are worked out once, at the end.
#pragma once

#include <cassert>
#include <utility>
#include <vector>

#include "grid/map_data.hpp"

namespace fewest::grid {

class MapBuilder {
 public:
  // Every cell starts blocked. Throws Error past the limits.
  MapBuilder(int rows, int cols) {
    require_within_limits(rows, cols);
    open_ = BitGrid(rows, cols);
  }

  // To be called at most once for each cell. Throws Error as Weights::opens() does.
  void set(Cell cell, double weight) {
    assert(open_.contains(cell) && !open_.at(cell));
    const auto index = static_cast<std::uint32_t>(open_.index(cell));
    // On a map of walls and plain ground these tests are one branch, which is always predicted.
    const bool is_plain = (static_cast<int>(weight == 0) | static_cast<int>(weight == 1)) != 0;
    const bool is_open = is_plain ? weight == 1 : Weights::opens(weight);
    open_.words()[index / 64] |= static_cast<std::uint64_t>(is_open) << (index % 64);
    if (is_plain || !is_open) return;
    if (weights_.empty()) weights_.assign(open_.size(), 1);
    weights_[index] = weight;
  }

  Map finish() && { return MapData::make(std::move(open_), std::move(weights_)); }

 private:
  BitGrid open_;
  std::vector<double> weights_;  // Empty until one is other than 1.
};

}  // namespace fewest::grid
