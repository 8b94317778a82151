// The only places where a shortest route turns: the convex corners of walls, where one cell of four is blocked.
//
// A route must graze a corner to turn there, so it heads into one of the two quadrants beside the wall's. It can
// then only bend towards the wall, or it could be pulled shorter. Such a route is taut. With the wall to the
// south-east:
//
//              N               heading north-east, it can turn flatter, as far as east
//              |  /
//       W -----+----- E
//           /  |#####
//              S#####          heading south-west, it can turn steeper, as far as south
//
// These are the corner's two passes.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "grid/any_angle/lattice.hpp"

namespace fewest::grid {

// Each is 1 or -1.
struct Quadrant {
  int down;
  int right;
};

enum class Pass : std::uint8_t { steeper, flatter };

class Corner {
 public:
  Corner() = default;

  // At the top left of `cell`, with the blocked cell towards `wall`.
  Corner(Cell cell, Quadrant wall)
      : y_(cell.row * spots_per_cell + (wall.down > 0 ? 1 : 0)),
        x_(cell.col * spots_per_cell + (wall.right > 0 ? 1 : 0)) {}

  [[nodiscard]] Spot spot() const { return {y_ & ~1, x_ & ~1}; }
  [[nodiscard]] Quadrant wall() const { return {(y_ & 1) * 2 - 1, (x_ & 1) * 2 - 1}; }

  [[nodiscard]] Quadrant heading(Pass pass) const {
    const auto [down, right] = wall();
    return pass == Pass::flatter ? Quadrant{-down, right} : Quadrant{down, -right};
  }

  // The pass by which a route leaves for a spot that grazes this corner.
  [[nodiscard]] Pass pass_towards(Spot other) const {
    const Quadrant flatter = heading(Pass::flatter);
    const Spot own = spot();
    return (other.y - own.y) * flatter.down + (other.x - own.x) * flatter.right > 0 ? Pass::flatter : Pass::steeper;
  }

  [[nodiscard]] bool is_on(const BitGrid& open) const {
    const Spot own = spot();
    const auto is_open = [&](int down, int right) {
      return open.at({cell_entered(own.y, down), cell_entered(own.x, right)});
    };
    const auto [down, right] = wall();
    return !is_open(down, right) && is_open(-down, right) && is_open(down, -right) && is_open(-down, -right);
  }

  [[nodiscard]] std::uint64_t bits() const {
    return std::uint64_t{static_cast<std::uint32_t>(y_)} << 32 | static_cast<std::uint32_t>(x_);
  }

  bool operator==(const Corner&) const = default;

 private:
  std::int32_t y_ = 0;  // A spot's, with the wall's side in the lowest bit.
  std::int32_t x_ = 0;
};

// How far a direction points away from the wall, within one pass. A route is taut if it leaves at no greater a
// bearing than it came at. Rounding keeps that order, so it can only let through a turn that is slack by a hair,
// and the searches then find the better route too.
using Bearing = float;

// From 0 for a flat line to 1 for an upright one.
inline float steepness(Spot a, Spot b) {
  const double down = std::abs(a.y - b.y);
  return static_cast<float>(down / (down + std::abs(a.x - b.x)));
}

inline Bearing bearing_in(Pass pass, float steepness) {
  return steepness * static_cast<float>(2 * static_cast<int>(pass) - 1);
}

// A corner that a straight line reaches and grazes.
struct Sighting {
  Corner corner;
  Pass pass;
};

// A corner's number and one of its passes.
using PassNumber = std::uint32_t;

constexpr PassNumber pass_number(std::uint32_t corner, Pass pass) { return 2 * corner + static_cast<PassNumber>(pass); }
constexpr std::uint32_t corner_of(PassNumber number) { return number / 2; }
constexpr Pass pass_of(PassNumber number) { return static_cast<Pass>(number % 2); }

}  // namespace fewest::grid
