// Finds the corners that can be seen from a spot, by sweeping cones of rays over the rows of bits, as Anya does with
// its intervals (Harabor, Grastien, Öz and Aksakalli, 2016).
//
// Only the corners that a ray grazes count, and only the first on each ray: a route goes straight through it to reach
// the others. Those corners are just the ones that narrow or split a cone, so finding them costs nothing extra.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/any_angle/corner.hpp"

namespace fewest::grid {

class CornerScan {
 public:
  // In every direction. Each result is valid until the next call.
  std::span<const Sighting> round(const BitGrid& open, Spot from);

  // In the quadrant that a pass heads into, both its sides included, in the order of their bearings.
  std::span<const Sighting> beyond(const BitGrid& open, Corner corner, Pass pass);

  // Holds all that the last scan saw. An edit of cells that do not touch it would not change the result.
  [[nodiscard]] const SpotBox& seen() const { return seen_; }

  [[nodiscard]] std::uint64_t rows_swept() const { return rows_swept_; }  // By all scans so far.

 private:
  // A direction from the origin, mirrored so that the quadrant in hand lies down and to the right.
  struct Ray {
    std::int64_t y, x;

    [[nodiscard]] bool is_steeper_than(Ray other) const { return x * other.y < other.x * y; }
  };

  // The rays strictly between two, as they enter a row. Rows and columns count from the origin's cell.
  struct Cone {
    Ray steep, flat;
    std::int64_t left;   // At most the column where the steep ray enters the row, with 32 bits of fraction.
    std::int64_t slope;  // At most what that gains in each row.
    int row;
  };

  // What is left to do after the steeper part of a cone: a corner on that part's flat side, then the cone's rest.
  struct Postponed {
    Ray flat;
    int row, col;
  };

  template <int Right>
  class Sweep;

  void sweep(const BitGrid& open, Spot from, Quadrant quadrant);
  void look_along_row(const BitGrid& open, Spot from, int right);
  void look_along_column(const BitGrid& open, Spot from, int down);

  std::vector<Sighting> found_;
  std::vector<Postponed> postponed_;
  SpotBox seen_;
  std::uint64_t rows_swept_ = 0;
};

}  // namespace fewest::grid
