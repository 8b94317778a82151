// Finds the corners that can be seen from a spot, by sweeping cones of rays over the rows of bits, as Anya does with
// its intervals (Harabor, Grastien, Öz and Aksakalli, 2016).
//
// Only the corners that a ray grazes count, and only the first on each ray: a route goes straight through it to reach
// the others. Those corners are just the ones that narrow or split a cone, so finding them costs nothing extra.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/any_angle/corner.hpp"

namespace fewest::grid {

class CornerScan {
 public:
  static constexpr int any_range = 1 << 30;

  // Both find at least the corners within `range` cells. Each result is valid until the next call.
  std::span<const Sighting> round(const BitGrid& open, Spot from, int range);

  // Only in the quadrant that a pass heads into, both its sides included, in the order of their bearings.
  std::span<const Sighting> beyond(const BitGrid& open, Corner corner, Pass pass, int range);

  // Holds all that the last scan saw. An edit of cells that do not touch it would not change the result.
  [[nodiscard]] const SpotBox& seen() const { return seen_; }

  [[nodiscard]] bool was_cut_short() const;  // The last scan may have found more with a greater range.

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

  // What is left to do after the steeper part of a cone: the rest of it, from the start of a run to its flat side;
  // or, if that side is null, to report a corner.
  struct Postponed {
    Ray flat;
    int row, col;
  };

  template <int Right>
  class Sweep;

  void begin(Spot from, int range);
  void sweep(const BitGrid& open, Quadrant quadrant);
  void look_along_row(const BitGrid& open, int right);
  void look_along_column(const BitGrid& open, int down);

  std::vector<Sighting> found_;
  std::vector<Postponed> postponed_;
  Spot origin_;
  int range_ = 0;
  SpotBox seen_;
  std::uint64_t rows_swept_ = 0;
};

// On a vast and open map a scan sees far more than a short route needs. So a query's scans have a range, which no edge
// of a route that short can exceed. If it proves too short, and a scan was cut short, the query is tried with the next.
inline int first_range(double least_length) {
  constexpr double least_range = 256, usual_detour = 2;
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(least_range, usual_detour * least_length))));
}
inline int next_range(int range) { return std::min(range, CornerScan::any_range / 4) * 4; }

}  // namespace fewest::grid
