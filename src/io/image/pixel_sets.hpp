// Sets of pixels at one bit each, with the operations of mathematical morphology and connected components.
// Those that take much longer than a pass over the set's words obey a budget.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "grid/regions/regions.hpp"
#include "io/map_reader.hpp"

namespace fewest::io {

using Pixels = grid::BitGrid;

// A bounding box, which includes both of its corners. It begins empty.
struct Box {
  Cell low{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  Cell high{-1, -1};

  void add(Cell cell) {
    low = {std::min(low.row, cell.row), std::min(low.col, cell.col)};
    high = {std::max(high.row, cell.row), std::max(high.col, cell.col)};
  }
  [[nodiscard]] int rows() const { return high.row < 0 ? 0 : high.row - low.row + 1; }
  [[nodiscard]] int cols() const { return high.row < 0 ? 0 : high.col - low.col + 1; }
  [[nodiscard]] int longer_side() const { return std::max(rows(), cols()); }
  [[nodiscard]] int half_perimeter() const { return rows() + cols(); }
  [[nodiscard]] double area() const { return static_cast<double>(rows()) * cols(); }
  [[nodiscard]] Cell centre() const { return {(low.row + high.row) / 2, (low.col + high.col) / 2}; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= low.row && cell.row <= high.row && cell.col >= low.col && cell.col <= high.col;
  }
};

Pixels complement_of(Pixels pixels);
Pixels intersection_of(Pixels a, const Pixels& b);
Pixels union_of(Pixels a, const Pixels& b);
Pixels difference_of(Pixels a, const Pixels& b);

// By a disc. The picture's edge erodes nothing.
Pixels eroded(const Pixels& pixels, double radius, Budget& budget);
Pixels dilated(const Pixels& pixels, double radius, Budget& budget);

// The part of `pixels` whose top left is `origin`, which may lie outside it.
Pixels window_of(const Pixels& pixels, Cell origin, int rows, int cols, Budget& budget);

double count_of(const Pixels& pixels);
Box box_of(const Pixels& pixels);

// The pixel within a box that is nearest to a place; or the place, if there is none.
Cell nearest_in(const Pixels& pixels, Cell place, const Box& within, Budget& budget);

// Pixels of a set that follow one another along a line.
struct Stretch {
  Cell middle;
  int length;
};

std::vector<Stretch> stretches_along(const Pixels& pixels, Cell from, Cell step, int length);

// The usual width of the strips that the pixels form, such as walls or corridors; 0 if there are none.
int usual_width(const Pixels& pixels, Budget& budget);

struct Component {
  Box box{};
  double pixels = 0;
  std::uint32_t label = 0;
  double row_sum = 0;
  double col_sum = 0;

  [[nodiscard]] Cell centroid() const {
    return {static_cast<int>(row_sum / pixels), static_cast<int>(col_sum / pixels)};
  }
};

// Walls hold together at corners, and floors do not.
enum class Joined : std::uint8_t { at_sides, at_corners };

// The connected components of a set. It takes 4 bytes for each run of pixels in a row, and 48 for each component.
class Components {
 public:
  Components(const Pixels& pixels, Joined joined, Budget& budget);

  [[nodiscard]] const std::vector<Component>& largest_first() const { return components_; }

  [[nodiscard]] Pixels where(const std::function<bool(const Component&)>& wanted) const;
  [[nodiscard]] Pixels pixels_of(const Component& component) const;
  [[nodiscard]] Cell middle_of(const Component& component) const;  // It is one of the component's own pixels.

 private:
  Budget& budget_;
  grid::Regions regions_;
  std::vector<Component> components_;
};

}  // namespace fewest::io
