// A sweep carries distances down and up all 16 columns at once, with a saturating add and a minimum
// for each row. Transposing the tile lets the same code carry them along the rows. When a sweep
// changes nothing, the tile is consistent in both directions.
#include "grid/sweep/tile_kernel.hpp"

#include <algorithm>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/sweep/tile_kernel.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each instruction set.
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fewest::grid::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Vectors of unknown length cannot be kept in arrays.
#if HWY_HAVE_SCALABLE || HWY_TARGET == HWY_SVE_256 || HWY_TARGET == HWY_SVE2_128
#error "build without Highway's SVE and RVV targets"
#endif

constexpr hn::CappedTag<std::uint16_t, Tile::side> tag;
using Vector = hn::Vec<decltype(tag)>;
constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr std::size_t side = Tile::side;
constexpr std::size_t last = side - 1;
constexpr unsigned headroom = 2 * side * side;  // A route through a tile has fewer steps than the tile has cells.
enum Edge : std::uint8_t { right, bottom, left, top };

alignas(32) constexpr Tile::Line lane_bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

HWY_INLINE Vector load(const Tile::Line& line, std::size_t at) { return hn::Load(tag, line.data() + at); }
HWY_INLINE void store(Vector vector, Tile::Line& line, std::size_t at) { hn::Store(vector, tag, line.data() + at); }
HWY_INLINE Vector all(unsigned value) { return hn::Set(tag, static_cast<std::uint16_t>(value)); }

// All ones in the blocked lanes of a row, or of a column.
template <bool Row>
HWY_INLINE Vector walls(const Tile& tile, std::size_t line, std::size_t at) {
  const Vector open =
      Row ? hn::And(all(tile.open[line]), load(lane_bits, at)) : hn::And(load(tile.open, at), all(lane_bits[line]));
  return hn::VecFromMask(tag, hn::Eq(open, hn::Zero(tag)));
}

HWY_INLINE void transpose(const Tile::Lines& from, Tile::Lines& to) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t row = 0; row < side; ++row)
    for (std::size_t col = 0; col < side; ++col) to[col][row] = from[row][col];
#else
  // Three rounds of interleaving transpose an 8x8 block. A wide vector does two blocks, one above
  // the other, so that the result is eight whole lines.
  for (std::size_t col = 0; col < side; col += 8) {
    for (std::size_t row = 0; row < side; row += lanes) {
      Vector block[8];  // NOLINT(*-avoid-c-arrays): std::array would drop the vector's attributes.
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < 8; ++i) {
#if HWY_MAX_BYTES >= 32
        const hn::Half<decltype(tag)> half;
        block[i] = hn::Combine(tag, hn::Load(half, &from[i + 8][col]), hn::Load(half, &from[i][col]));
#else
        block[i] = load(from[row + i], col);
#endif
      }
      HWY_UNROLL(3)
      for (int round = 0; round < 3; ++round) {
        Vector mixed[8];  // NOLINT(*-avoid-c-arrays)
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < 4; ++i) {
          mixed[2 * i] = hn::InterleaveLower(tag, block[i], block[i + 4]);
          mixed[2 * i + 1] = hn::InterleaveUpper(tag, block[i], block[i + 4]);
        }
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) block[i] = mixed[i];
      }
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < 8; ++i) store(block[i], to[col + i], row);
    }
  }
#endif
}

// The cost of entering each cell, 1 or `far`, by rows or by columns.
template <bool Row>
HWY_INLINE void find_costs(const Tile& tile, Tile::Lines& costs) {
  for (std::size_t at = 0; at < side; at += lanes) {
    HWY_UNROLL(16)
    for (std::size_t line = 0; line < side; ++line) store(hn::Or(walls<Row>(tile, line, at), all(1)), costs[line], at);
  }
}

// Returns whether anything changed. The two directions run together, to hide each other's latency.
HWY_INLINE bool sweep(Tile::Lines& lines, const Tile::Lines& costs) {
  Vector changes = hn::Zero(tag);
  for (std::size_t at = 0; at < side; at += lanes) {
    const auto carry = [&](Vector from, std::size_t line) HWY_ATTR {
      const Vector before = load(lines[line], at);
      const Vector after = hn::Min(before, hn::SaturatedAdd(from, load(costs[line], at)));
      changes = hn::Or(changes, hn::Xor(before, after));
      store(after, lines[line], at);
      return after;
    };
    Vector down = load(lines[0], at);
    Vector up = load(lines[last], at);
    HWY_UNROLL(15)
    for (std::size_t i = 1; i < side; ++i) {
      down = carry(down, i);
      up = carry(up, last - i);
    }
  }
  return !hn::AllTrue(tag, hn::Eq(changes, hn::Zero(tag)));
}

// Lowers the open cells of a line to the distances at its edge.
template <bool Row>
HWY_INLINE void take_offer(const Tile& tile, Edge edge, Tile::Lines& lines, std::size_t line) {
  for (std::size_t at = 0; at < side; at += lanes) {
    const Vector offered_or_far = hn::Or(load(tile.edges[edge], at), walls<Row>(tile, line, at));
    store(hn::Min(load(lines[line], at), offered_or_far), lines[line], at);
  }
}

// Records an edge's distances and those beyond it. Returns the edge's bit if any is reached.
HWY_INLINE unsigned publish(Tile& tile, Edge edge, const Tile::Line& line, std::array<Tile::Line, 4>& beyond) {
  bool reached = false;
  for (std::size_t at = 0; at < side; at += lanes) {
    const Vector distances = load(line, at);
    store(hn::Min(distances, load(tile.edges[edge], at)), tile.edges[edge], at);
    hn::StoreU(hn::SaturatedAdd(distances, all(1)), tag, beyond[edge].data() + at);
    reached = reached || !hn::AllTrue(tag, hn::Eq(distances, all(Tile::far)));
  }
  return reached ? 1U << edge : 0;
}

void clear(Tile& tile) {
  for (std::size_t at = 0; at < side; at += lanes) {
    HWY_UNROLL(16)
    for (std::size_t row = 0; row < side; ++row) store(all(Tile::far), tile.distances[row], at);
    store(hn::Not(walls<false>(tile, last, at)), tile.edges[right], at);
    store(hn::Not(walls<true>(tile, last, at)), tile.edges[bottom], at);
    store(hn::Not(walls<false>(tile, 0, at)), tile.edges[left], at);
    store(hn::Not(walls<true>(tile, 0, at)), tile.edges[top], at);
  }
}

int relax(Tile& tile, std::array<Tile::Line, 4>& beyond, unsigned& edges_reached) {
  Tile::Lines& rows = tile.distances;
  alignas(32) Tile::Lines columns;
  alignas(32) Tile::Lines row_costs;
  alignas(32) Tile::Lines column_costs;
  find_costs<true>(tile, row_costs);
  find_costs<false>(tile, column_costs);

  take_offer<true>(tile, top, rows, 0);
  take_offer<true>(tile, bottom, rows, last);
  sweep(rows, row_costs);
  transpose(rows, columns);
  take_offer<false>(tile, left, columns, 0);
  take_offer<false>(tile, right, columns, last);
  sweep(columns, column_costs);
  int sweeps = 2;
  for (;;) {
    transpose(columns, rows);
    if (++sweeps; !sweep(rows, row_costs)) break;
    transpose(rows, columns);
    if (++sweeps; !sweep(columns, column_costs)) break;
  }
  edges_reached = publish(tile, right, columns[last], beyond) | publish(tile, bottom, rows[last], beyond) |
                  publish(tile, left, columns[0], beyond) | publish(tile, top, rows[0], beyond);
  return sweeps;
}

std::uint16_t offer(const Tile::Line& offered, Tile::Line& edge) {
  std::uint16_t least = Tile::far;
  for (std::size_t at = 0; at < side; at += lanes) {
    const Vector before = load(edge, at);
    const Vector after = hn::Min(before, hn::LoadU(tag, offered.data() + at));
    const auto same = hn::Eq(before, after);
    if (hn::AllTrue(tag, same)) continue;
    store(after, edge, at);
    const auto might_overflow = hn::AndNot(same, hn::Gt(after, all(Tile::far - headroom)));
    if (!hn::AllFalse(tag, might_overflow)) return 0;
    const Vector improved_or_far = hn::Or(after, hn::VecFromMask(tag, same));
    least = std::min(least, hn::GetLane(hn::MinOfLanes(tag, improved_or_far)));
  }
  return least;
}

TileKernel kernel() { return {clear, relax, offer}; }

}  // namespace
}  // namespace fewest::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fewest::grid {

HWY_EXPORT(kernel);

TileKernel tile_kernel() { return HWY_DYNAMIC_DISPATCH(kernel)(); }

}  // namespace fewest::grid
#endif
