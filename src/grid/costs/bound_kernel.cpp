#include "grid/costs/bound_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/costs/bound_kernel.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each instruction set.
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "grid/costs/tile_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace fewest::grid::HWY_NAMESPACE {
namespace {

// How far each coordinate is outside a range.
HWY_INLINE Vector outside(Vector coordinates, int low, int high) {
  return hn::Max(hn::Max(hn::Sub(all(low), coordinates), hn::Sub(coordinates, all(high))), hn::Zero(tag));
}

Priority prioritise(const Estimator& estimator, const Tiling& tiling, Cell tile, int side_of_tile,
                    const Border& distances) {
  constexpr double tie_break = 0x1p-30;  // Above any rounding, and too small to spoil the order.
  const Cell first = Tiling::cell_on(tile, side_of_tile, 0);
  const bool is_upright = Tiling::is_upright(side_of_tile);
  Row estimates;
  FEWEST_EACH(part, parts) {
    const Vector rows = is_upright ? hn::Iota(tag, first.row + part * lanes) : all(first.row);
    const Vector cols = is_upright ? all(first.col) : hn::Iota(tag, first.col + part * lanes);
    const Vector down = outside(rows, estimator.goals.low().row, estimator.goals.high().row);
    const Vector across = outside(cols, estimator.goals.low().col, estimator.goals.high().col);
    estimates.of[part] = hn::MulAdd(hn::Min(down, across), all(estimator.diagonal),
                                    hn::Mul(hn::Abs(hn::Sub(down, across)), all(estimator.straight)));
  }
  const std::size_t border = tiling.border(tile, side_of_tile);
  for (const LandmarkBound& landmark : estimator.landmarks) {
    FEWEST_EACH(part, parts) {
      const Vector bound = hn::MulAdd(all(landmark.sign), load(landmark.table[border], part), all(landmark.offset));
      estimates.of[part] = hn::Max(estimates.of[part], bound);
    }
  }
  Vector key = all(infinity);
  Vector bound = all(infinity);
  FEWEST_EACH(part, parts) {
    key = hn::Min(key, hn::MulAdd(load(distances, part), all(1 - tie_break), estimates.of[part]));
    bound = hn::Min(bound, hn::Add(load(distances, part), estimates.of[part]));
  }
  return {least_of(key), least_of(bound)};
}

double least_sum(const Tiling& tiling, Cell tile, const TileBorders& distances, const Border* table, double sign) {
  Vector least = all(infinity);
  for (int side_of_tile = 0; side_of_tile < straight_steps; ++side_of_tile) {
    const Border& border = table[tiling.border(tile, side_of_tile)];
    FEWEST_EACH(part, parts) {
      const Vector distance = load(distances[side_of_tile], part);
      const Vector sum = hn::MulAdd(all(sign), load(border, part), distance);
      least = hn::Min(least, hn::IfThenElse(hn::Lt(distance, all(infinity)), sum, distance));
    }
  }
  return least_of(least);
}

BoundKernel kernel_of_bounds() { return {prioritise, least_sum}; }

}  // namespace
}  // namespace fewest::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fewest::grid {

HWY_EXPORT(kernel_of_bounds);

BoundKernel bound_kernel() { return HWY_DYNAMIC_DISPATCH(kernel_of_bounds)(); }

}  // namespace fewest::grid
#endif
