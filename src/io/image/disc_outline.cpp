// The outline of a maze of any shape. A disc that is too wide for the corridors is rolled round the
// outside of the walls. What it covers is outside, and the gaps are where the maze's floor meets that.
//
// The work is done in a window that has room for the disc on every side of the walls.
#include <algorithm>
#include <cassert>

#include "io/image/outline.hpp"

namespace fewest::io {
namespace {

// The component that goes all round the window, and so has the window's top left in its box.
Pixels outermost_part(const Pixels& pixels, Budget& budget) {
  return Components(pixels, Joined::at_sides, budget).where([](const Component& part) {
    return part.box.low == Cell{};
  });
}

Pixels covered_by_disc(const Pixels& open, double radius, Budget& budget) {
  constexpr double slack = 1.5;  // In pixels. It lets the disc reach right up to a jagged wall.
  const Pixels centres = outermost_part(eroded(open, radius, budget), budget);
  return outermost_part(intersection_of(dilated(centres, radius + slack, budget), open), budget);
}

// Where the floor inside the maze meets what the disc covered. Nothing if it has too little floor or
// too little outer wall to be a maze.
std::optional<std::vector<Stretch>> openings_of(const Component& maze, const Pixels& inner_floor, const Pixels& covered,
                                                int corridor_width, Budget& budget) {
  constexpr std::size_t most_openings = 16;  // Each takes a pass to find its middle.
  const Components floors(inner_floor, Joined::at_sides, budget);
  const double main_floor = floors.largest_first().empty() ? 0 : floors.largest_first().front().pixels;
  if (main_floor < maze.pixels / 8) return std::nullopt;

  // A notch in the outer wall is inside too, but it leads nowhere: it is smaller than eight squares of corridor.
  const double least_floor = std::min(8.0 * corridor_width * corridor_width, main_floor);
  const Pixels deep_floor = floors.where([&](const Component& part) { return part.pixels >= least_floor; });
  const Components mouths(intersection_of(dilated(covered, 1, budget), deep_floor), Joined::at_corners, budget);
  std::vector<Stretch> openings;
  double open_length = 0;
  for (const Component& mouth : mouths.largest_first()) {
    open_length += mouth.pixels;
    if (openings.size() < most_openings) openings.push_back({mouths.middle_of(mouth), mouth.box.longer_side()});
  }
  const bool is_a_quarter_open = 2 * open_length > maze.box.half_perimeter();
  if (is_a_quarter_open) return std::nullopt;
  return openings;
}

}  // namespace

std::optional<Outline> outline_by_rolling_disc(const Pixels& floor, const Pixels& walls, Budget& budget) {
  const int corridor_width = usual_width(complement_of(walls), budget);
  const Box extent = box_of(walls);
  if (corridor_width == 0 || 2 * corridor_width > extent.longer_side()) return std::nullopt;
  const double radius = 1.3 * corridor_width + 1;   // So it stays out of a gap that is two corridors wide.
  const int margin = static_cast<int>(radius) + 4;  // So its centre has a way round.
  const Cell origin = extent.low - Cell{margin, margin};
  const Pixels open =
      complement_of(window_of(walls, origin, extent.rows() + 2 * margin, extent.cols() + 2 * margin, budget));
  const Pixels covered = covered_by_disc(open, radius, budget);

  const Components islands(complement_of(covered), Joined::at_corners, budget);
  assert(!islands.largest_first().empty());  // There is a wall, and the disc covers none.
  const Component& maze = islands.largest_first().front();
  const bool is_one_obstacle_of_many = maze.box.area() < extent.area() / 4;
  if (is_one_obstacle_of_many) return std::nullopt;
  const Pixels inside = islands.pixels_of(maze);
  auto openings = openings_of(maze, intersection_of(inside, open), covered, corridor_width, budget);
  if (!openings) return std::nullopt;

  // From here on, cells are the picture's and not the window's.
  const Box box{maze.box.low + origin, maze.box.high + origin};
  const Pixels inner_floor = intersection_of(window_of(inside, Cell{} - origin, floor.rows, floor.cols, budget), floor);
  if (count_of(inner_floor) == 0) return std::nullopt;
  for (Stretch& opening : *openings) {
    opening.middle = opening.middle + origin;
    if (!inner_floor.at(opening.middle)) opening.middle = nearest_in(inner_floor, opening.middle, box, budget);
  }
  return Outline{difference_of(floor, inner_floor), gaps_among(*openings, box), box, maze.centroid() + origin};
}

}  // namespace fewest::io
