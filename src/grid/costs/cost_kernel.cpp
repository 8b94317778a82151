// A pass carries distances down and up a tile, a row at a time: each cell takes the best of the three
// above or below it. Transposing the tile lets the same code carry them along the rows.
//
// A pass that changes nothing shows that the diagonal steps and those along it are consistent. So are
// those across it, because the pass before relaxed each of them, and could afterwards have improved
// its start only by a detour that is no better than a step along this pass.
#include "grid/costs/cost_kernel.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>

#include "platform/compiler.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "grid/costs/cost_kernel.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each instruction set.
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "grid/costs/tile_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace fewest::grid::HWY_NAMESPACE {
namespace {

template <class T>
constexpr std::array<T, side> by_position(auto value_of_line) {
  std::array<T, side> values{};
  for (int line = 0; line < side; ++line) values[position(line)] = static_cast<T>(value_of_line(line));
  return values;
}

alignas(64) constexpr auto line_bits = by_position<std::uint64_t>([](int line) { return 1 << line; });

HWY_NOINLINE void transpose(const TileDistances& from, TileDistances& to) {
  for (int row = 0; row < side; row += lanes) {
    for (int col = 0; col < side; col += lanes) {
      const Vectors<lanes> square = load_transposed(&from.at[row][col], side);
      FEWEST_EACH(i, lanes) hn::Store(square.of[i], tag, &to.at[col + i][row]);
    }
  }
}

// `value` in the columns whose bit is set, and infinity in the others.
HWY_INLINE Vector where_set(std::uint64_t columns, int part, Vector value) {
  const auto is_set = hn::TestBit(hn::Set(bits_tag, columns), hn::Load(bits_tag, &line_bits[part * lanes]));
  return hn::IfThenElse(hn::RebindMask(tag, is_set), value, all(infinity));
}

// What a tile's steps cost, by rows or by columns.
struct Ground {
  TileDistances weights;  // Infinite for a wall. They are halved if a step adds those of its two cells.

  // For each square of four cells, at its first cell: 0 if the diagonal steps across it are allowed, and
  // otherwise infinity. So it is in the last column, where a shifted row wraps round.
  const TileDistances* barriers;
  TileDistances own_barriers;
  double diagonal_length;
};

// Those of a tile in which every square can be crossed.
constexpr TileDistances no_barriers = [] {
  TileDistances barriers{};
  for (auto& row : barriers.at) row[position(last)] = infinity;
  return barriers;
}();

// The squares between two rows whose diagonal steps are allowed, if their ends are open.
HWY_INLINE std::uint64_t crossable(Diagonals diagonals, std::uint64_t upper, std::uint64_t lower) {
  const std::uint64_t both = upper & lower;
  const std::uint64_t either = upper | lower;
  if (diagonals == Diagonals::strict) return both & (both >> 1);
  return (both & (either >> 1)) | (either & (both >> 1));  // Three are open.
}

// Returns the number of open cells.
int lay_out(const GridView& view, Cell corner, Ground& rows, Ground& columns) {
  constexpr std::uint64_t whole_line = support::low_bits(side);
  const std::uint64_t on_map = support::low_bits(std::min(side, view.open.cols - corner.col));
  const bool is_halved = view.step_cost == StepCost::mean && view.weights != nullptr;
  std::array<std::uint64_t, side + 1> open{};
  int open_cells = 0;
  for (int line = 0; line < side; ++line) {
    const CellIndex first = view.open.index({corner.row + line, corner.col});
    open[line] = view.open.from(first) & on_map;
    open_cells += static_cast<int>(hwy::PopCount(open[line]));
    Row row;
    FEWEST_EACH(part, parts) row.of[part] = all(1);
    if (view.weights != nullptr) row = load_in_tile_order(view.weights + first);
    if (is_halved) FEWEST_EACH(part, parts) row.of[part] = hn::Mul(row.of[part], all(0.5));
    if (open[line] != whole_line) FEWEST_EACH(part, parts) row.of[part] = where_set(open[line], part, row.of[part]);
    store(row, rows.weights, line);
  }
  transpose(rows.weights, columns.weights);

  rows.diagonal_length = columns.diagonal_length = view.diagonal_cost;
  rows.barriers = columns.barriers = &no_barriers;
  if (view.diagonals == Diagonals::none || view.diagonals == Diagonals::squeeze || open_cells == side * side)
    return open_cells;
  for (int line = 0; line < side; ++line) {
    const std::uint64_t squares = crossable(view.diagonals, open[line], open[line + 1]) & support::low_bits(last);
    Row row;
    FEWEST_EACH(part, parts) row.of[part] = where_set(line < last ? squares : 0, part, all(0));
    store(row, rows.own_barriers, line);
  }
  transpose(rows.own_barriers, columns.own_barriers);
  rows.barriers = &rows.own_barriers;
  columns.barriers = &columns.own_barriers;
  return open_cells;
}

// Whose weight a step takes.
enum class Payer : std::uint8_t { entered, both, left };

HWY_INLINE Row plus(const Row& distances, const Row& weights) {
  Row sums;
  FEWEST_EACH(part, parts) sums.of[part] = hn::Add(distances.of[part], weights.of[part]);
  return sums;
}

HWY_INLINE Row plus(const Row& distances, const Row& weights, double length) {
  Row sums;
  FEWEST_EACH(part, parts) sums.of[part] = hn::MulAdd(all(length), weights.of[part], distances.of[part]);
  return sums;
}

HWY_INLINE Row lesser(const Row& one, const Row& other) {
  Row least;
  FEWEST_EACH(part, parts) least.of[part] = hn::Min(one.of[part], other.of[part]);
  return least;
}

// A step adds to a distance as it leaves a row, and as it enters the next. Its length is left out if it is 1.
template <Payer Pays>
HWY_INLINE Row leave(const Ground& ground, int line, const Row& distances, auto... length) {
  if constexpr (Pays == Payer::entered) return distances;
  return plus(distances, load(ground.weights, line), length...);
}

template <Payer Pays>
HWY_INLINE Row enter(const Ground& ground, int line, const Row& distances, auto... length) {
  Row weights = load(ground.weights, line);
  if constexpr (Pays != Payer::left) return plus(distances, weights, length...);
  FEWEST_EACH(part, parts)
  weights.of[part] = hn::IfThenElseZero(hn::Eq(weights.of[part], all(infinity)), weights.of[part]);
  return plus(distances, weights);  // Only a wall costs anything to enter.
}

// Distances that have left row `from` diagonally, as they arrive in row `to` from `By` columns on.
template <int By>
HWY_INLINE Row cross(const Ground& ground, const Row& distances, int from, int to) {
  const Row barriers = load(*ground.barriers, std::min(from, to));
  return By > 0 ? plus(shifted<By>(distances), barriers) : shifted<By>(plus(distances, barriers));
}

HWY_INLINE Mask improves(Vector offer, Vector known) { return hn::Lt(hn::Mul(offer, all(1 + sweep_tolerance)), known); }

// Relaxes the steps from one row, whose distances are in `carried`, to the next, whose distances are left there.
// The bits of a positive double count upwards, so `gains` collects by how many roundings anything improved.
template <Payer Pays, bool HasDiagonals>
HWY_INLINE void carry(const Ground& ground, TileDistances& tile, Row& carried, int from, int to, Bits& gains) {
  const Row known = load(tile, to);
  Row best = lesser(known, enter<Pays>(ground, to, leave<Pays>(ground, from, carried)));
  if constexpr (HasDiagonals) {
    const Row left = leave<Pays>(ground, from, carried, ground.diagonal_length);
    const Row arriving = lesser(cross<-1>(ground, left, from, to), cross<1>(ground, left, from, to));
    best = lesser(best, enter<Pays>(ground, to, arriving, ground.diagonal_length));
  }
  FEWEST_EACH(part, parts)
  gains = hn::Or(gains, hn::Sub(hn::BitCast(bits_tag, known.of[part]), hn::BitCast(bits_tag, best.of[part])));
  store(best, tile, to);
  carried = best;
}

// Whether anything improved. The two directions go side by side, because each row waits for the one before.
template <Payer Pays, bool HasDiagonals>
bool pass(const Ground& ground, TileDistances& tile) {
  constexpr int bits_within_tolerance = 7;
  static_assert(sweep_tolerance == (1 << bits_within_tolerance) * std::numeric_limits<double>::epsilon());
  Bits gains = hn::Zero(bits_tag);
  Row falling = load(tile, 0);
  Row rising = load(tile, last);
  FEWEST_UNROLL(1)
  for (int line = 0; line < last; ++line) {
    carry<Pays, HasDiagonals>(ground, tile, falling, line, line + 1, gains);
    carry<Pays, HasDiagonals>(ground, tile, rising, last - line, last - line - 1, gains);
  }
  return !hn::AllTrue(bits_tag, hn::Eq(hn::ShiftRight<bits_within_tolerance>(gains), hn::Zero(bits_tag)));
}

// Finds for each cell a neighbour whose offer is as good as its distance. Returns the greatest finite distance.
template <Payer Pays, bool HasDiagonals>
double point_back(const Ground& ground, const TileDistances& tile, TileDirections& directions) {
  constexpr hn::Rebind<std::int32_t, decltype(tag)> int_tag;
  constexpr hn::Rebind<std::uint8_t, decltype(tag)> byte_tag;
  Vector greatest = hn::Zero(tag);
  FEWEST_UNROLL(1)
  for (int line = 0; line < side; ++line) {
    const Row here = load(tile, line);
    Row enough;
    Row found;
    FEWEST_EACH(part, parts) {
      enough.of[part] = hn::Mul(here.of[part], all(1 + sweep_tolerance));
      found.of[part] = all(no_direction);
      greatest = hn::Max(greatest, hn::IfThenElseZero(hn::Lt(here.of[part], all(infinity)), here.of[part]));
    }
    const auto consider = [&](const Row& offers, int direction) HWY_ATTR {
      FEWEST_EACH(part, parts)
      found.of[part] = hn::IfThenElse(hn::Le(offers.of[part], enough.of[part]), all(direction), found.of[part]);
    };
    FEWEST_UNROLL(1)
    for (const int other : {line - 1, line + 1}) {
      if (other < 0 || other > last) continue;
      const Row there = load(tile, other);
      const bool is_above = other < line;
      if constexpr (HasDiagonals) {
        const double length = ground.diagonal_length;
        const Row left = leave<Pays>(ground, other, there, length);
        consider(enter<Pays>(ground, line, cross<-1>(ground, left, other, line), length),
                 is_above ? north_west : south_west);
        consider(enter<Pays>(ground, line, cross<1>(ground, left, other, line), length),
                 is_above ? north_east : south_east);
      }
      consider(enter<Pays>(ground, line, leave<Pays>(ground, other, there)), is_above ? north : south);
    }
    Row from_left = enter<Pays>(ground, line, shifted<-1>(leave<Pays>(ground, line, here)));
    Row from_right = enter<Pays>(ground, line, shifted<1>(leave<Pays>(ground, line, here)));
    from_left.of[0] = where_set(~std::uint64_t{1}, 0, from_left.of[0]);  // Neither may wrap round.
    from_right.of[parts - 1] = where_set(support::low_bits(last), parts - 1, from_right.of[parts - 1]);
    consider(from_left, west);
    consider(from_right, east);
    FEWEST_EACH(part, parts) {
      hn::StoreU(hn::DemoteTo(byte_tag, hn::DemoteTo(int_tag, found.of[part])), byte_tag,
                 &directions.at[position(line)][part * lanes]);
    }
  }
  return hn::GetLane(hn::MaxOfLanes(tag, greatest));
}

// Lowers a first or last line to a border. A wall stays unreached, though the border may be from before it was one.
HWY_NOINLINE void take_in(const Border& border, const Ground& ground, TileDistances& tile, int line) {
  Row offers = load_in_tile_order(reinterpret_cast<const double*>(border.bits.data()));
  FEWEST_EACH(part, parts) offers.of[part] = hn::Xor(offers.of[part], all(infinity));
  const Row weights = load(ground.weights, line);
  Row row = load(tile, line);
  FEWEST_EACH(part, parts) {
    const Mask is_open = hn::Lt(weights.of[part], all(infinity));
    row.of[part] = hn::IfThenElse(is_open, hn::Min(row.of[part], offers.of[part]), row.of[part]);
  }
  store(row, tile, line);
}

HWY_NOINLINE void give_out(const TileDistances& tile, int line, Border& border, int side_of_tile, Relaxed& result) {
  const Row row = to_map_order(load(tile, line));
  Vector least = all(infinity);
  FEWEST_EACH(part, parts) {
    const Vector improved = hn::IfThenElse(improves(row.of[part], load(border, part)), row.of[part], all(infinity));
    store(improved, result.improved[side_of_tile], part);
    least = hn::Min(least, improved);
  }
  if (hn::AllTrue(tag, hn::Eq(least, all(infinity)))) return;
  FEWEST_EACH(part, parts) store(hn::Min(load(border, part), load(result.improved[side_of_tile], part)), border, part);
  result.least[side_of_tile] = least_of(least);
  result.sides |= 1U << side_of_tile;
}

// A tile as it is seen by rows, or by columns.
struct Aspect {
  Ground ground;
  TileDistances* distances;
  int first_side, last_side;
};

// The code that depends on what a step costs.
struct StepCode {
  bool (*pass)(const Ground&, TileDistances&);
  double (*point_back)(const Ground&, const TileDistances&, TileDirections&);
};

template <Payer Pays>
StepCode code_for(Diagonals diagonals) {
  if (diagonals == Diagonals::none) return {pass<Pays, false>, point_back<Pays, false>};
  return {pass<Pays, true>, point_back<Pays, true>};
}

StepCode code_for(const GridView& view) {
  if (view.weights != nullptr && view.step_cost == StepCost::mean) return code_for<Payer::both>(view.diagonals);
  if (view.weights != nullptr && view.backwards) return code_for<Payer::left>(view.diagonals);
  return code_for<Payer::entered>(view.diagonals);
}

void relax(const GridView& view, const TileTurn& turn, Relaxed& result) {
  const StepCode code = code_for(view);
  TileDistances by_columns;
  std::array<Aspect, 2> aspects;  // NOLINT(cppcoreguidelines-pro-type-member-init): 8 KiB, which lay_out() fills.
  auto& [rows, columns] = aspects;
  rows.distances = turn.distances, rows.first_side = north, rows.last_side = south;
  columns.distances = &by_columns, columns.first_side = west, columns.last_side = east;
  result.open_cells = lay_out(view, Tiling::corner_of(turn.tile), rows.ground, columns.ground);

  // The first pass runs away from the side with the news, and by then all four borders have been taken in.
  Aspect* now = Tiling::is_upright(turn.first_side) ? &rows : &columns;
  Aspect* next = now == &rows ? &columns : &rows;
  if (turn.is_fresh) {
    for (auto& line : now->distances->at) FEWEST_EACH(part, parts) hn::Store(all(infinity), tag, &line[part * lanes]);
  } else if (now == &columns) {
    transpose(*rows.distances, by_columns);
  }
  const auto take_in_borders = [&](Aspect& aspect) HWY_ATTR {
    take_in(*turn.borders[aspect.first_side], aspect.ground, *aspect.distances, 0);
    take_in(*turn.borders[aspect.last_side], aspect.ground, *aspect.distances, last);
  };
  take_in_borders(*now);
  for (result.passes = 1;; ++result.passes) {
    transpose(*now->distances, *next->distances);
    std::swap(now, next);
    if (result.passes == 1) take_in_borders(*now);
    if (!code.pass(now->ground, *now->distances) && result.passes > 1) break;
  }

  result.sides = 0;
  for (const Aspect& aspect : aspects) {
    give_out(*aspect.distances, 0, *turn.borders[aspect.first_side], aspect.first_side, result);
    give_out(*aspect.distances, last, *turn.borders[aspect.last_side], aspect.last_side, result);
  }
  result.greatest = turn.directions != nullptr ? code.point_back(rows.ground, *turn.distances, *turn.directions) : 0;
}

CostKernel kernel_of_costs() {
  CostKernel kernel{{}, relax};
  for (int line = 0; line < side; ++line) kernel.position[line] = static_cast<std::uint8_t>(position(line));
  return kernel;
}

}  // namespace
}  // namespace fewest::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fewest::grid {

HWY_EXPORT(kernel_of_costs);

CostKernel cost_kernel() { return HWY_DYNAMIC_DISPATCH(kernel_of_costs)(); }

}  // namespace fewest::grid
#endif
