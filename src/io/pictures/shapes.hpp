// Sets of pixels, and their connected pieces.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <vector>

#include "grid/regions/regions.hpp"

namespace fewest::io {

using Pixels = grid::BitGrid;

struct Box {
  grid::Cell low{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  grid::Cell high{-1, -1};

  void add(grid::Cell cell) {
    low = {std::min(low.row, cell.row), std::min(low.col, cell.col)};
    high = {std::max(high.row, cell.row), std::max(high.col, cell.col)};
  }
  [[nodiscard]] int rows() const { return high.row < 0 ? 0 : high.row - low.row + 1; }
  [[nodiscard]] int cols() const { return high.row < 0 ? 0 : high.col - low.col + 1; }
  [[nodiscard]] double area() const { return static_cast<double>(rows()) * cols(); }
  [[nodiscard]] grid::Cell centre() const { return {(low.row + high.row) / 2, (low.col + high.col) / 2}; }
  [[nodiscard]] bool contains(grid::Cell cell) const {
    return cell.row >= low.row && cell.row <= high.row && cell.col >= low.col && cell.col <= high.col;
  }
};

Pixels inverse_of(Pixels pixels);
Pixels both(Pixels a, const Pixels& b);
Pixels either(Pixels a, const Pixels& b);
Pixels shrunk(const Pixels& pixels, double radius);
Pixels grown(const Pixels& pixels, double radius);

// The part of `pixels` whose top left is `origin`, which may lie outside it.
Pixels window_of(const Pixels& pixels, grid::Cell origin, int rows, int cols);

double count_of(const Pixels& pixels);
Box box_of(const Pixels& pixels);

// The pixel nearest to a place. There must be one.
grid::Cell nearest_in(const Pixels& pixels, grid::Cell place, const Box& within);

class Pieces {
 public:
  struct Piece {
    Box box;
    double pixels = 0;
    std::uint32_t label = 0;
    double row_sum = 0, col_sum = 0;

    [[nodiscard]] grid::Cell centroid() const {
      return {static_cast<int>(row_sum / pixels), static_cast<int>(col_sum / pixels)};
    }
  };

  // Walls hold together at corners; floors do not.
  Pieces(const Pixels& pixels, bool joined_at_corners);

  std::vector<Piece> all;  // The largest first.

  [[nodiscard]] Pixels where(const std::function<bool(const Piece&)>& wanted) const;
  [[nodiscard]] grid::Cell middle_of(const Piece& piece) const;  // One of its own pixels.

 private:
  grid::Layout layout_;
  grid::Regions regions_;
};

}  // namespace fewest::io
