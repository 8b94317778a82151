// Each cell's distance from 16 landmarks, 32 bytes a cell. By the triangle inequality, two cells are
// at least as far apart as their distances from any landmark differ (Goldberg and Harrelson, 2005).
//
// Closing cells only lengthens routes, so the bound holds until a cell is opened that was not open.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "grid/grid_view.hpp"
#include "grid/lengths.hpp"
#include "grid/regions/regions.hpp"
#include "platform/compiler.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class Landmarks {
 public:
  static constexpr std::size_t count = 16;  // A cell's distances then fill half a cache line.
  using Distances = std::array<std::int16_t, count>;

  // Null if the meter stopped. The map must have no weights.
  static std::unique_ptr<Landmarks> build(const GridView& view, const Lengths& lengths, Meter& meter);

  explicit Landmarks(Regions regions) : regions_(std::move(regions)) {}

  [[nodiscard]] const Distances& at(Cell cell) const { return distances_[regions_.layout().index(cell)]; }

  // No route between the two cells is shorter.
  [[nodiscard]] Length bound(const Distances& a, const Distances& b) const {
    std::int16_t most = 0;
    FEWEST_UNROLL(1)  // Left as a loop, the compiler makes it a few vector instructions.
    for (std::size_t i = 0; i < count; ++i) {
      const auto difference = static_cast<std::int16_t>(std::max(a[i], b[i]) - std::min(a[i], b[i]));
      most = std::max(most, difference);
    }
    return (most - rounding_) * unit_;
  }

  [[nodiscard]] bool was_open(Cell cell) const { return regions_.was_open(cell); }

  // The regions are counted as two bits a cell.
  [[nodiscard]] std::size_t bytes() const { return distances_.bytes().size() + regions_.layout().size() / 4; }

 private:
  // Chooses what 1 stands for in a distance, and returns how many of those make a straight step.
  double set_scale(double diameter, Diagonals diagonals, const Lengths& lengths);

  Regions regions_;
  platform::ZeroArray<Distances> distances_;
  Length unit_ = 0;      // What 1 stands for in a distance.
  Length rounding_ = 0;  // 1 if the distances were rounded.
};

}  // namespace fewest::grid
