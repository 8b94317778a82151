#include "grid/any_angle/corner_scan.hpp"

#include <algorithm>
#include <cassert>
#include <optional>

#include "grid/any_angle/row_reader.hpp"
#include "platform/compiler.hpp"

namespace fewest::grid {
namespace {

constexpr int fraction_bits = 32;

// The two cells on either side of a line of the grid.
struct Sides {
  bool first, second;  // Whether each is open.

  [[nodiscard]] int count() const { return (first ? 1 : 0) + (second ? 1 : 0); }
  bool operator==(const Sides&) const = default;
};

// Where the wall lies from a line that heads along an axis: each is 1 or -1.
struct WallFromLine {
  int ahead;
  int aside;  // 1 on the second side.
};

// Where the sides of a line change, it meets a corner or is blocked.
std::optional<WallFromLine> wall_between(Sides before, Sides after) {
  if (before.count() + after.count() != 3) return std::nullopt;
  return WallFromLine{before.count() == 2 ? 1 : -1, before.first && after.first ? 1 : -1};
}

}  // namespace

// One open quadrant. The steepest part of a cone is followed first, so the corners are found from steep to flat.
template <int Right>
class CornerScan::Sweep {
 public:
  Sweep(CornerScan& scan, const BitGrid& open, Spot from, int down)
      : scan_(scan),
        open_(open),
        down_(down),
        first_{cell_entered(from.y, down), cell_entered(from.x, Right)},
        first_index_(open.index(first_)),
        row_step_(down * open.stride),
        inset_{(down * from.y) & (spots_per_cell - 1), (Right * from.x) & (spots_per_cell - 1)} {}

  void run() {
    if (!open_[first_index_]) return;
    Cone cone{.steep = {1, 0}, .flat = {0, 1}, .left = 0, .slope = 0, .row = 0};
    std::vector<Postponed>& postponed = scan_.postponed_;
    for (;;) {
      follow(cone);
      for (; !postponed.empty() && postponed.back().flat.x == 0; postponed.pop_back())
        report(postponed.back().row, postponed.back().col, Pass::flatter);
      if (postponed.empty()) break;
      cone.steep = {1, 0};
      cone.flat = postponed.back().flat;
      cone.row = postponed.back().row;
      narrow_the_steep_side(cone, postponed.back().col);
      postponed.pop_back();
    }
    const Cell farthest = vertex(last_row_ + 1, last_col_);
    scan_.seen_.add(Spot{farthest.row * spots_per_cell, farthest.col * spots_per_cell});
  }

 private:
  // To the corner of a cell that is nearest to the origin's.
  [[nodiscard]] Ray ray_to(int row, int col) const {
    return {std::int64_t{row} * spots_per_cell - inset_.y, std::int64_t{col} * spots_per_cell - inset_.x};
  }

  // That corner on the map, as the cell whose top left it is.
  [[nodiscard]] Cell vertex(int row, int col) const {
    return {first_.row + down_ * row + (down_ < 0 ? 1 : 0), first_.col + Right * col + (Right < 0 ? 1 : 0)};
  }

  [[nodiscard]] CellIndex index(int row, int col) const { return first_index_ + row * row_step_ + Right * col; }

  void report(int row, int col, Pass pass) {
    const Quadrant wall = pass == Pass::flatter ? Quadrant{-down_, Right} : Quadrant{down_, -Right};
    scan_.found_.push_back({Corner(vertex(row, col), wall), pass});
  }

  // The end of a run of open or of blocked cells; or any column before that which is out of range, or past where
  // `flat` meets a line.
  [[nodiscard]] int end_of_run(CellIndex row, int col, bool is_open, Ray flat, std::int64_t line) const {
    for (;;) {
      const int cells = cells_alike<Right>(open_, row + Right * col, is_open);
      col += cells;
      if (cells < cells_per_read || (is_open && col > scan_.range_ + 1) || !Ray{line, x_of(col)}.is_steeper_than(flat))
        return col;
    }
  }

  // Follows a cone until it is blocked, and postpones the parts that split off it.
  FEWEST_ALWAYS_INLINE void follow(Cone cone) {
    const int first_row = cone.row;
    const int range = scan_.range_ + 1;  // The origin may be at the far side of its cell.
    int last_col = last_col_;
    CellIndex row = first_index_ + cone.row * row_step_;
    std::int64_t top = ray_to(cone.row, 0).y;
    for (int col = static_cast<int>(cone.left >> fraction_bits); cone.row <= range;) {
      const std::int64_t bottom = top + spots_per_cell;
      const int end = end_of_run(row, col, true, cone.flat, bottom);
      last_col = std::max(last_col, end);
      if (const Ray exit{bottom, x_of(end)}; exit.is_steeper_than(cone.flat)) {
        col = end + 1;
        if (Ray{top, x_of(col)}.is_steeper_than(cone.flat)) col = end_of_run(row, col, false, cone.flat, top);
        const bool has_rest = end <= range && Ray{top, x_of(col)}.is_steeper_than(cone.flat);
        if (!cone.steep.is_steeper_than(exit)) {
          if (!has_rest) break;
          narrow_the_steep_side(cone, col);
          continue;
        }
        if (has_rest) scan_.postponed_.push_back({cone.flat, cone.row, col});
        if (end <= range && are_two_open(row + row_step_ + Right * (end - 1)))
          scan_.postponed_.push_back({{0, 0}, cone.row + 1, end});
        cone.flat = exit;
      }
      ++cone.row;
      row += row_step_;
      top = bottom;
      cone.left += cone.slope;
      col = static_cast<int>(cone.left >> fraction_bits);
    }
    last_col_ = last_col;
    last_row_ = std::max(last_row_, cone.row);
    scan_.rows_swept_ += static_cast<std::uint64_t>(cone.row - first_row) + 1;
  }

  [[nodiscard]] bool are_two_open(CellIndex first) const {
    return (open_.from(Right > 0 ? first : first - 1) & 3) == 3;
  }
  [[nodiscard]] std::int64_t x_of(int col) const { return std::int64_t{col} * spots_per_cell - inset_.x; }

  // Keeps the rays that enter the row past the start of a run.
  FEWEST_ALWAYS_INLINE void narrow_the_steep_side(Cone& cone, int col) {
    const Ray entry = ray_to(cone.row, col);
    if (!cone.steep.is_steeper_than(entry)) return;
    report(cone.row, col, Pass::steeper);  // The rays on both sides of it came through the row above, so it is convex.
    cone.steep = entry;
    cone.left = std::int64_t{col} << fraction_bits;
    cone.slope = (entry.x << fraction_bits) / entry.y;
  }

  CornerScan& scan_;
  const BitGrid& open_;
  int down_;
  Cell first_;  // The cell that the rays begin in.
  CellIndex first_index_;
  CellIndex row_step_;
  Spot inset_;  // Of the origin in that cell.
  int last_row_ = 0;
  int last_col_ = 0;
};

void CornerScan::begin(Spot from, int range) {
  found_.clear();
  postponed_.clear();
  origin_ = from;
  range_ = range;
  seen_ = {from, from};
}

bool CornerScan::was_cut_short() const {
  const int farthest =
      std::max({origin_.y - seen_.low.y, seen_.high.y - origin_.y, origin_.x - seen_.low.x, seen_.high.x - origin_.x});
  return farthest / spots_per_cell >= range_;
}

void CornerScan::sweep(const BitGrid& open, Quadrant quadrant) {
  quadrant.right > 0 ? Sweep<1>(*this, open, origin_, quadrant.down).run()
                     : Sweep<-1>(*this, open, origin_, quadrant.down).run();
}

void CornerScan::look_along_row(const BitGrid& open, int right) {
  const Spot from = origin_;
  assert(is_on_a_line(from.y));
  const int row = from.y / spots_per_cell;
  int col = cell_entered(from.x, right);
  const auto sides = [&] { return Sides{open[open.index({row - 1, col})], open[open.index({row, col})]}; };
  const auto alike = [&](int in_row, bool are_open) {
    const CellIndex at = open.index({in_row, col});
    return right > 0 ? cells_alike<1>(open, at, are_open) : cells_alike<-1>(open, at, are_open);
  };
  const Sides before = sides();
  if (before.count() == 0) return;
  for (int cells = cells_per_read, first = col; cells == cells_per_read && right * (col - first) <= range_;
       col += right * cells)
    cells = std::min(alike(row - 1, before.first), alike(row, before.second));

  const Cell vertex{row, right > 0 ? col : col + 1};
  seen_.add(Spot{from.y, vertex.col * spots_per_cell});
  if (const auto wall = wall_between(before, sides()))
    found_.push_back(
        {Corner(vertex, {wall->aside, wall->ahead * right}), wall->ahead > 0 ? Pass::flatter : Pass::steeper});
}

void CornerScan::look_along_column(const BitGrid& open, int down) {
  const Spot from = origin_;
  assert(is_on_a_line(from.x));
  const int col = from.x / spots_per_cell;
  int row = cell_entered(from.y, down);
  const auto sides = [&] {
    const std::uint64_t cells = open.from(open.index({row, col - 1}));
    return Sides{(cells & 1) != 0, (cells & 2) != 0};
  };
  const Sides before = sides();
  if (before.count() == 0) return;
  for (int rows = 0; rows <= range_ && sides() == before; ++rows) row += down;

  const Cell vertex{down > 0 ? row : row + 1, col};
  seen_.add(Spot{vertex.row * spots_per_cell, from.x});
  if (const auto wall = wall_between(before, sides()))
    found_.push_back(
        {Corner(vertex, {wall->ahead * down, wall->aside}), wall->ahead > 0 ? Pass::steeper : Pass::flatter});
}

std::span<const Sighting> CornerScan::round(const BitGrid& open, Spot from, int range) {
  begin(from, range);
  for (const int sign : {1, -1}) {
    sweep(open, {sign, 1});
    sweep(open, {sign, -1});
    if (is_on_a_line(from.y)) look_along_row(open, sign);
    if (is_on_a_line(from.x)) look_along_column(open, sign);
  }
  return found_;
}

std::span<const Sighting> CornerScan::beyond(const BitGrid& open, Corner corner, Pass pass, int range) {
  assert(corner.is_on(open));
  const Spot from = corner.spot();
  const Quadrant quadrant = corner.heading(pass);
  begin(from, range);
  look_along_column(open, quadrant.down);
  sweep(open, quadrant);
  look_along_row(open, quadrant.right);
  if (pass == Pass::flatter) std::ranges::reverse(found_);
  return found_;
}

}  // namespace fewest::grid
