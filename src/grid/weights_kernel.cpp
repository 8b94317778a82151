#include "grid/weights_kernel.hpp"

#include <bit>
#include <cassert>
#include <limits>

#include "grid/weights.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/weights_kernel.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each instruction set.
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fewest::grid::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 8> tag;  // So that a mask's bits fit in a byte.
constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr double endless = std::numeric_limits<double>::infinity();

HWY_INLINE std::uint64_t bits_of(hn::Mask<decltype(tag)> mask) {
  std::uint64_t bits = 0;  // Highway may write as many as eight bytes.
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

FoundWeights mark_cells(std::span<double> weights, std::span<std::uint64_t> open) {
  const auto one = hn::Set(tag, 1);
  auto weighted = hn::FirstN(tag, 0);
  auto out_of_range = hn::FirstN(tag, 0);
  for (std::size_t word = 0; word < open.size(); ++word) {
    std::uint64_t cells = 0;
    for (std::size_t first = 0; first < 64; first += lanes) {
      double* const at = &weights[word * 64 + first];
      const auto given = hn::LoadU(tag, at);
      const auto opens =
          hn::And(hn::Ge(given, hn::Set(tag, Weights::lightest)), hn::Le(given, hn::Set(tag, Weights::heaviest)));
      const auto is_meant_to = hn::And(hn::Gt(given, hn::Zero(tag)), hn::Lt(given, hn::Set(tag, endless)));
      out_of_range = hn::Or(out_of_range, hn::AndNot(opens, is_meant_to));
      weighted = hn::Or(weighted, hn::AndNot(hn::Eq(given, one), opens));
      hn::StoreU(hn::IfThenElse(is_meant_to, given, one), tag, at);
      cells |= bits_of(opens) << first;
    }
    open[word] = cells;
  }
  return {!hn::AllFalse(tag, weighted), !hn::AllFalse(tag, out_of_range)};
}

std::uint64_t find_others(double usual, const double* weights) {
  std::uint64_t alike = 0;
  for (std::size_t first = 0; first < 64; first += lanes)
    alike |= bits_of(hn::Eq(hn::LoadU(tag, weights + first), hn::Set(tag, usual))) << first;
  return ~alike;
}

std::size_t find_least(std::span<const double> weights, std::span<const std::uint64_t> open, std::span<double> least) {
  std::size_t weighted = 0;
  for (std::size_t word = 0; word < open.size(); ++word) {
    auto lightest = hn::Set(tag, endless);
    for (std::size_t first = 0; first < 64; first += lanes) {
      const auto weight = hn::LoadU(tag, &weights[word * 64 + first]);
      const std::uint64_t cells = open[word] >> first;
      const auto is_open = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&cells));
      lightest = hn::Min(lightest, hn::IfThenElse(is_open, weight, lightest));
    }
    least[word] = hn::GetLane(hn::MinOfLanes(tag, lightest));
    weighted += std::popcount(open[word] & find_others(1, &weights[word * 64]));
  }
  return weighted;
}

}  // namespace
}  // namespace fewest::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fewest::grid {

HWY_EXPORT(mark_cells);
HWY_EXPORT(find_least);
HWY_EXPORT(find_others);

FoundWeights mark_open_cells(std::span<double> weights, std::span<std::uint64_t> open) {
  assert(weights.size() == open.size() * 64);
  return HWY_DYNAMIC_DISPATCH(mark_cells)(weights, open);
}

std::size_t find_least_weights(std::span<const double> weights, std::span<const std::uint64_t> open,
                               std::span<double> least) {
  assert(weights.size() == open.size() * 64 && least.size() == open.size());
  return HWY_DYNAMIC_DISPATCH(find_least)(weights, open, least);
}

std::uint64_t weights_other_than(double usual, const double* weights) {
  return HWY_DYNAMIC_DISPATCH(find_others)(usual, weights);
}

}  // namespace fewest::grid
#endif
