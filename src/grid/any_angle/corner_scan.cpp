#include "grid/any_angle/corner_scan.hpp"

#include <algorithm>
#include <cassert>
#include <optional>

#include "grid/any_angle/row_reader.hpp"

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
    follow({.steep = {1, 0}, .flat = {0, 1}, .left = 0, .slope = 0, .row = 0}, 0);
    while (!scan_.postponed_.empty()) {
      const Postponed next = scan_.postponed_.back();
      scan_.postponed_.pop_back();
      if (next.has_corner) report(next.rest.row + 1, next.col, Pass::flatter);
      if (next.has_rest) follow(next.rest, next.col);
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

  // The end of a run of open or of blocked cells; or any column before that which `flat` does not reach at `line`.
  [[nodiscard]] int end_of_run(int row, int col, bool is_open, Ray flat, int line) const {
    for (;;) {
      const int cells = cells_alike<Right>(open_, index(row, col), is_open);
      col += cells;
      if (cells < cells_per_read || !ray_to(line, col).is_steeper_than(flat)) return col;
    }
  }

  // Follows a cone from a column of its row until it is blocked, and postpones the parts that split off it.
  void follow(Cone cone, int col) {
    const int first_row = cone.row;
    int last_col = last_col_;
    for (;;) {
      int end = end_of_run(cone.row, col, true, cone.flat, cone.row + 1);
      if (end == col) {  // A wall cuts off the steep side.
        col = end_of_run(cone.row, col, false, cone.flat, cone.row);
        if (!narrow_the_steep_side(cone, col)) break;
        continue;
      }
      last_col = std::max(last_col, end);
      if (const Ray exit = ray_to(cone.row + 1, end); exit.is_steeper_than(cone.flat)) {
        if (!cone.steep.is_steeper_than(exit)) {  // Every ray that enters this run meets its end.
          if (!ray_to(cone.row, end + 1).is_steeper_than(cone.flat)) break;
          col = end;
          continue;
        }
        postpone_beyond(cone, end);
        cone.flat = exit;
      }
      ++cone.row;
      cone.left += cone.slope;
      col = static_cast<int>(cone.left >> fraction_bits);
    }
    last_col_ = last_col;
    last_row_ = std::max(last_row_, cone.row);
    scan_.rows_swept_ += static_cast<std::uint64_t>(cone.row - first_row) + 1;
  }

  // Keeps the rays that enter the row past the start of a run. False if there are none.
  bool narrow_the_steep_side(Cone& cone, int col) {
    const Ray entry = ray_to(cone.row, col);
    if (!entry.is_steeper_than(cone.flat)) return false;
    if (!cone.steep.is_steeper_than(entry)) return true;
    report(cone.row, col, Pass::steeper);  // The rays on both sides of it came through the row above, so it is convex.
    cone.steep = entry;
    cone.left = std::int64_t{col} << fraction_bits;
    cone.slope = (entry.x << fraction_bits) / entry.y;
    return true;
  }

  void postpone_beyond(const Cone& cone, int wall_col) {
    const bool has_corner = cells_alike<Right>(open_, index(cone.row + 1, wall_col - 1), true) >= 2;
    const bool has_rest = ray_to(cone.row, wall_col + 1).is_steeper_than(cone.flat);
    if (has_corner || has_rest) scan_.postponed_.push_back({cone, wall_col, has_corner, has_rest});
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

void CornerScan::sweep(const BitGrid& open, Spot from, Quadrant quadrant) {
  quadrant.right > 0 ? Sweep<1>(*this, open, from, quadrant.down).run()
                     : Sweep<-1>(*this, open, from, quadrant.down).run();
}

void CornerScan::look_along_row(const BitGrid& open, Spot from, int right) {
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
  for (int cells = cells_per_read; cells == cells_per_read; col += right * cells)
    cells = std::min(alike(row - 1, before.first), alike(row, before.second));

  const Cell vertex{row, right > 0 ? col : col + 1};
  seen_.add(Spot{from.y, vertex.col * spots_per_cell});
  if (const auto wall = wall_between(before, sides()))
    found_.push_back(
        {Corner(vertex, {wall->aside, wall->ahead * right}), wall->ahead > 0 ? Pass::flatter : Pass::steeper});
}

void CornerScan::look_along_column(const BitGrid& open, Spot from, int down) {
  assert(is_on_a_line(from.x));
  const int col = from.x / spots_per_cell;
  int row = cell_entered(from.y, down);
  const auto sides = [&] {
    const std::uint64_t cells = open.from(open.index({row, col - 1}));
    return Sides{(cells & 1) != 0, (cells & 2) != 0};
  };
  const Sides before = sides();
  if (before.count() == 0) return;
  while (sides() == before) row += down;

  const Cell vertex{down > 0 ? row : row + 1, col};
  seen_.add(Spot{vertex.row * spots_per_cell, from.x});
  if (const auto wall = wall_between(before, sides()))
    found_.push_back(
        {Corner(vertex, {wall->ahead * down, wall->aside}), wall->ahead > 0 ? Pass::steeper : Pass::flatter});
}

std::span<const Sighting> CornerScan::round(const BitGrid& open, Spot from) {
  found_.clear();
  postponed_.clear();
  seen_ = {from, from};
  for (const int sign : {1, -1}) {
    sweep(open, from, {sign, 1});
    sweep(open, from, {sign, -1});
    if (is_on_a_line(from.y)) look_along_row(open, from, sign);
    if (is_on_a_line(from.x)) look_along_column(open, from, sign);
  }
  return found_;
}

std::span<const Sighting> CornerScan::beyond(const BitGrid& open, Corner corner, Pass pass) {
  assert(corner.is_on(open));
  const Spot from = corner.spot();
  const Quadrant quadrant = corner.heading(pass);
  found_.clear();
  postponed_.clear();
  seen_ = {from, from};
  look_along_column(open, from, quadrant.down);
  sweep(open, from, quadrant);
  look_along_row(open, from, quadrant.right);
  if (pass == Pass::flatter) std::ranges::reverse(found_);
  return found_;
}

}  // namespace fewest::grid
