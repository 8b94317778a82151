// A tile's rows and borders as vectors, for the kernels beside this file.
//
// The columns of a row are dealt out to its vectors in turn. The neighbours of one vector's cells are
// then the next vector's, and only the first and the last need their lanes moved.

// Highway compiles this once for each instruction set, and flips HWY_TARGET_TOGGLE between them.
#if defined(FEWEST_TILE_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef FEWEST_TILE_VECTORS
#undef FEWEST_TILE_VECTORS
#else
#define FEWEST_TILE_VECTORS
#endif

#include <cstddef>

#include <hwy/highway.h>

#include "grid/costs/cost_kernel.hpp"
#include "platform/compiler.hpp"

HWY_BEFORE_NAMESPACE();
namespace fewest::grid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 8> tag;
constexpr hn::RebindToUnsigned<decltype(tag)> bits_tag;
using Vector = hn::Vec<decltype(tag)>;
using Bits = hn::Vec<decltype(bits_tag)>;
using Mask = hn::Mask<decltype(tag)>;
constexpr int side = Tiling::side;
constexpr int last = side - 1;
constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));
constexpr int parts = side / lanes;  // Vectors in a row.

// A loop over vectors. Where a row fits in a few registers it is unrolled, so that it stays in them. So it is in
// WebAssembly, where a row in memory is copied by a call into the browser.
// NOLINTBEGIN(bugprone-macro-parentheses): a name that is being declared cannot have them.
#undef FEWEST_EACH  // The instruction set before this one had its own.
#if (HWY_MAX_BYTES >= 32 && HWY_TARGET != HWY_SCALAR) || HWY_ARCH_WASM
#define FEWEST_EACH(name, count) \
  FEWEST_UNROLL(8)               \
  for (int name = 0; (name) < (count); ++(name))
#else
#define FEWEST_EACH(name, count) \
  FEWEST_UNROLL(1)               \
  for (int name = 0; (name) < (count); ++(name))
#endif
// NOLINTEND(bugprone-macro-parentheses)

constexpr int position(int line) { return line % parts * lanes + line / parts; }

template <int Count>
struct Vectors {
#if HWY_ARCH_ARM  // There a vector has a constructor, which GCC will not inline into one that is implicit or defaulted.
  HWY_INLINE Vectors() {}
#endif
  Vector of[Count];  // NOLINT(modernize-avoid-c-arrays): std::array would drop a vector type's attributes.
};
using Row = Vectors<parts>;

HWY_INLINE Vector all(double value) { return hn::Set(tag, value); }
HWY_INLINE double least_of(Vector vector) { return hn::GetLane(hn::MinOfLanes(tag, vector)); }

HWY_INLINE Row load(const TileDistances& tile, int line) {
  Row row;
  FEWEST_EACH(part, parts) row.of[part] = hn::Load(tag, &tile.at[position(line)][part * lanes]);
  return row;
}

HWY_INLINE void store(const Row& row, TileDistances& tile, int line) {
  FEWEST_EACH(part, parts) hn::Store(row.of[part], tag, &tile.at[position(line)][part * lanes]);
}

HWY_INLINE Vector load(const Border& border, int part) {
  return hn::Xor(hn::BitCast(tag, hn::Load(bits_tag, &border.bits[part * lanes])), all(infinity));
}

HWY_INLINE void store(Vector distances, Border& border, int part) {
  hn::Store(hn::BitCast(bits_tag, hn::Xor(distances, all(infinity))), bits_tag, &border.bits[part * lanes]);
}

// Deals the elements out to `Hands` runs, by putting the even ones before the odd ones again and again.
template <int Hands, int Count>
HWY_INLINE Vectors<Count> deal(const Vectors<Count>& vectors) {
#if HWY_TARGET != HWY_SCALAR  // With one lane, every deal that is asked for changes nothing.
  if constexpr (Hands > 1) {
    Vectors<Count> dealt;
    FEWEST_EACH(i, Count / 2) {
      dealt.of[i] = hn::ConcatEven(tag, vectors.of[2 * i + 1], vectors.of[2 * i]);
      dealt.of[Count / 2 + i] = hn::ConcatOdd(tag, vectors.of[2 * i + 1], vectors.of[2 * i]);
    }
    return deal<Hands / 2>(dealt);
  }
#endif
  return vectors;
}

HWY_INLINE Row to_tile_order(const Row& row) { return deal<parts>(row); }
HWY_INLINE Row to_map_order(const Row& row) { return deal<lanes>(row); }

// Loads a square of as many lines as a vector has lanes, `stride` apart, and transposes it.
HWY_INLINE Vectors<lanes> load_transposed(const double* first, std::ptrdiff_t stride) {
  Vectors<lanes> square;
#if HWY_TARGET == HWY_AVX2  // Moving lanes between a vector's halves is slow there, but a load can fill either half.
  constexpr hn::Half<decltype(tag)> half_tag;
  FEWEST_EACH(half, 2) {
    const auto from_lines = [&](int line) HWY_ATTR {
      const double* const pair = first + line * stride + std::ptrdiff_t{2} * half;
      return hn::Combine(tag, hn::LoadU(half_tag, pair + 2 * stride), hn::LoadU(half_tag, pair));
    };
    square.of[2 * half] = hn::InterleaveLower(tag, from_lines(0), from_lines(1));
    square.of[2 * half + 1] = hn::InterleaveUpper(tag, from_lines(0), from_lines(1));
  }
  return square;
#else
  FEWEST_EACH(line, lanes) square.of[line] = hn::LoadU(tag, first + line * stride);
  return deal<lanes>(square);
#endif
}

HWY_INLINE Row load_in_tile_order(const double* first) {
#if HWY_TARGET == HWY_AVX2
  return load_transposed(first, lanes);
#else
  Row row;
  FEWEST_EACH(part, parts) row.of[part] = hn::LoadU(tag, first + part * lanes);
  return to_tile_order(row);
#endif
}

// Each cell takes the value of the one `By` columns on, which is 1 or -1. The row wraps round.
template <int By>
HWY_INLINE Row shifted(const Row& row) {
  alignas(64) static constexpr auto rotation = [] {
    std::array<std::int64_t, lanes> from{};
    for (int lane = 0; lane < lanes; ++lane) from[lane] = (lane + lanes + By) % lanes;
    return from;
  }();
  Row moved;
  FEWEST_EACH(part, parts) moved.of[part] = row.of[(part + parts + By) % parts];
  Vector& wrapped = moved.of[By > 0 ? parts - 1 : 0];
  wrapped = hn::TableLookupLanes(wrapped, hn::SetTableIndices(tag, rotation.data()));
  return moved;
}

}  // namespace fewest::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
