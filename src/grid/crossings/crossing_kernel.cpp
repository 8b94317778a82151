// A turn is a product of matrices, with the least of sums in place of the sum of products. A vector holds
// one gate's distances from several ends, so each crossing that is read serves the whole group.
#include "grid/crossings/crossing_kernel.hpp"

#include "grid/costs/cost_kernel.hpp"
#include "platform/compiler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/crossings/crossing_kernel.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each instruction set.
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fewest::grid::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, group_size> tag;
constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));
constexpr int parts = group_size / lanes;  // Vectors for a gate.
constexpr int block = lanes;               // Gates that are worked on at once, in eight vectors.

Crossed cross(const GroupTurn& turn) {
  const std::ptrdiff_t to_the_next_source = turn.backwards ? 1 : gates;
  const std::ptrdiff_t to_the_next_target = turn.backwards ? gates : 1;
  const auto distances_at = [&](int gate) {
    return turn.borders[gate / Tiling::side][gate % Tiling::side].from.data();
  };

  std::array<const double*, gates> sources;    // NOLINT(cppcoreguidelines-pro-type-member-init): filled as far as used.
  std::array<const double*, gates> crossings;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  int count = 0;
  support::for_each_bit(turn.news, [&](int gate) {
    sources[count] = distances_at(gate);
    crossings[count++] = turn.crossings->distances.data() + gate * to_the_next_source;
  });

  Crossed crossed{0, {infinity, infinity, infinity, infinity}};
  for (int first = 0; first < gates; first += block) {
    hn::Vec<decltype(tag)> best[block][parts];  // NOLINT(modernize-avoid-c-arrays): std::array would drop attributes.
    FEWEST_UNROLL(8)
    for (int i = 0; i < block * parts; ++i) best[i / parts][i % parts] = hn::Set(tag, infinity);
    for (int source = 0; source < count; ++source) {
      const double* const to_the_block = crossings[source] + first * to_the_next_target;
      FEWEST_UNROLL(8)
      for (int i = 0; i < block * parts; ++i) {
        const auto offer = hn::Add(hn::Load(tag, sources[source] + std::ptrdiff_t{i % parts} * lanes),
                                   hn::Set(tag, to_the_block[i / parts * to_the_next_target]));
        best[i / parts][i % parts] = hn::Min(best[i / parts][i % parts], offer);
      }
    }

    auto least = hn::Set(tag, crossed.least[first / Tiling::side]);
    FEWEST_UNROLL(8)
    for (int i = 0; i < block * parts; ++i) {
      const int gate = first + i / parts;
      double* const known = distances_at(gate) + std::ptrdiff_t{i % parts} * lanes;
      const auto offer = best[i / parts][i % parts];
      const auto improves = hn::Lt(hn::Mul(offer, hn::Set(tag, 1 + sweep_tolerance)), hn::Load(tag, known));
      hn::Store(hn::IfThenElse(improves, offer, hn::Load(tag, known)), tag, known);
      least = hn::Min(least, hn::IfThenElse(improves, offer, least));
      crossed.improved |= std::uint64_t{hn::AllFalse(tag, improves) ? 0U : 1U} << gate;
    }
    crossed.least[first / Tiling::side] = hn::GetLane(hn::MinOfLanes(tag, least));
  }
  return crossed;
}

CrossingKernel kernel_of_crossings() { return cross; }

}  // namespace
}  // namespace fewest::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fewest::grid {

HWY_EXPORT(kernel_of_crossings);

CrossingKernel crossing_kernel() { return HWY_DYNAMIC_DISPATCH(kernel_of_crossings)(); }

}  // namespace fewest::grid
#endif
