// Each cell's distance from 16 landmarks, 32 bytes a cell. By the triangle inequality, two cells are
// at least as far apart as their distances from any landmark differ (Goldberg and Harrelson, 2005).
//
// Closing cells only lengthens routes, so the bound holds until a cell is opened that was not open.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include <fewest/detail/meter.hpp>

#include "grid/ground.hpp"
#include "grid/lengths.hpp"
#include "grid/regions.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class Landmarks {
 public:
  static constexpr std::size_t count = 16;
  using Distances = std::array<std::int16_t, count>;

  // Null if the meter stopped. Throws std::bad_alloc past its memory budget.
  static std::unique_ptr<Landmarks> build(const Ground& ground, const Lengths& lengths, fewest::detail::Meter& meter);

  explicit Landmarks(const Ground& ground) : regions_(ground.open, ground.diagonals), layout_(ground.open) {}

  [[nodiscard]] const Distances& at(Cell cell) const { return distances_[layout_.index(cell)]; }

  // No route between the two cells is shorter. The compiler makes this a few vector instructions.
  [[nodiscard]] Length bound(const Distances& a, const Distances& b) const {
    std::int16_t most = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < count; ++i)
      most = std::max(most, static_cast<std::int16_t>(std::max(a[i], b[i]) - std::min(a[i], b[i])));
    return (most - rounding_) * unit_;
  }

  [[nodiscard]] bool was_open(Cell cell) const { return regions_.was_open(cell); }
  [[nodiscard]] std::size_t bytes() const { return distances_.bytes().size() + layout_.size() / 4; }

 private:
  Regions regions_;
  Layout layout_;
  platform::ZeroArray<Distances> distances_;
  Length unit_ = 0;      // What 1 stands for in a distance.
  Length rounding_ = 0;  // 1 if the distances were rounded.
};

}  // namespace fewest::grid
