// Sets of pixels at one bit each, with the operations of mathematical morphology and connected components.
// Those that take much longer than a pass over the set's words obey a budget.
#pragma once

#include <algorithm>
#include <array>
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
  [[nodiscard]] int shorter_side() const { return std::min(rows(), cols()); }
  [[nodiscard]] int half_perimeter() const { return rows() + cols(); }
  [[nodiscard]] double area() const { return static_cast<double>(rows()) * cols(); }
  [[nodiscard]] Cell centre() const { return {(low.row + high.row) / 2, (low.col + high.col) / 2}; }
  [[nodiscard]] Box grown(int margin) const {
    return {{low.row - margin, low.col - margin}, {high.row + margin, high.col + margin}};
  }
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

// Adds as much of a box as lies on the picture.
void add_box(Pixels& pixels, const Box& box);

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

// The lengths at which sampled rows and columns cross a set, such as the walls or the corridors. Stretches
// that reach the picture's edge are left out, because they may be margin.
class RunLengths {
 public:
  using Counts = std::vector<double>;  // By length.

  RunLengths(const Pixels& pixels, Budget& budget);

  // Along the rows, and along the columns. They are of one size.
  [[nodiscard]] const std::array<Counts, 2>& by_axis() const { return by_axis_; }

  [[nodiscard]] int longest() const { return static_cast<int>(by_axis_[0].size()) - 1; }
  [[nodiscard]] double count_at(int length) const { return by_axis_[0][length] + by_axis_[1][length]; }
  [[nodiscard]] double count() const;

  // The length that this share of the crossings fall short of; 0 if there are none.
  [[nodiscard]] int quantile(double share) const;

  // Of the strips that the pixels form. The lines cross those in many short stretches, and follow them in a
  // few long ones, so the width is a little below the median.
  [[nodiscard]] int usual_width() const { return quantile(0.4); }

 private:
  std::array<Counts, 2> by_axis_;
};

inline int usual_width(const Pixels& pixels, Budget& budget) { return RunLengths(pixels, budget).usual_width(); }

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

// The connected components of a set, in 4 bytes for each run of pixels in a row. A speckled picture has
// millions of components, so no list of them is kept: each question is a pass over the runs.
class Components {
 public:
  Components(const Pixels& pixels, Joined joined, Budget& budget);

  // In the order of their last rows.
  void for_each(const std::function<void(const Component&)>& visit) const;

  // At most so many, those with the most pixels first.
  [[nodiscard]] std::vector<Component> largest(std::size_t most) const;

  [[nodiscard]] Pixels where(const std::function<bool(const Component&)>& wanted) const;
  [[nodiscard]] Pixels touching(const Pixels& seeds) const;  // The components that share a pixel with them.
  [[nodiscard]] Pixels pixels_of(const Component& component) const;
  [[nodiscard]] Cell middle_of(const Component& component) const;  // It is one of the component's own pixels.

 private:
  Budget& budget_;
  grid::Regions regions_;
};

}  // namespace fewest::io
