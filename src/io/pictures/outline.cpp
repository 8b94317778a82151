// A rectangular maze is found from the box round its walls, which takes no memory even when it is
// huge. For any other shape, roll a disc wider than the corridors round the outside of the walls:
// what it covers is outside, and the gaps are where the maze's floor meets that.
#include "io/pictures/outline.hpp"

#include <algorithm>
#include <array>

namespace fewest::io {
namespace {

using grid::Cell;

using Piece = Pieces::Piece;

struct Gap {
  Cell middle;
  double width;
};

// Specks and leaks are far narrower than a door.
std::vector<Cell> doors_among(std::vector<Gap> gaps, const Box& box) {
  const double widest = gaps.empty() ? 0 : std::ranges::max(gaps, {}, &Gap::width).width;
  std::erase_if(gaps, [&](const Gap& gap) {
    return gap.width < (gaps.size() > 2 ? 0.3 : 0.15) * widest && gap.width < 0.02 * (box.rows() + box.cols());
  });
  std::vector<Cell> doors;
  std::ranges::transform(gaps, std::back_inserter(doors), &Gap::middle);
  std::ranges::sort(doors);
  const auto in_row = [&](int row) { return std::ranges::count(doors, row, &Cell::row); };
  if (doors.size() > 2 && in_row(box.low.row) == 1 && in_row(box.high.row) == 1) return {doors.front(), doors.back()};
  return doors;
}

// The runs of floor along a side of a box.
std::vector<Gap> gaps_along(const Pixels& floor, Cell from, Cell step, int length) {
  std::vector<Gap> gaps;
  for (int at = 0, run = 0; at <= length; ++at) {
    if (at < length && floor.at(from + step * at)) {
      ++run;
    } else if (run > 0) {
      gaps.push_back({from + step * (at - 1 - run / 2), static_cast<double>(run)});
      run = 0;
    }
  }
  return gaps;
}

struct Side {
  std::vector<Gap> gaps;
  double open_share = 0;
  bool open_corner = false;
};

std::array<Side, 4> sides_of(const Pixels& floor, const Box& box) {
  std::array<Side, 4> sides;
  const std::array starts{box.low, box.low, Cell{box.high.row, box.low.col}, Cell{box.low.row, box.high.col}};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const int length = i % 2 == 0 ? box.cols() : box.rows();
    sides[i].gaps = gaps_along(floor, starts[i], grid::steps[i % 2], length);
    for (const Gap& gap : sides[i].gaps) sides[i].open_share += gap.width / length;
    sides[i].open_corner = floor.at(starts[i]) || floor.at(starts[i] + grid::steps[i % 2] * (length - 1));
  }
  return sides;
}

Outline boxed(const Pixels& floor, const Box& box, const std::vector<Gap>& gaps) {
  Outline outline{std::nullopt, doors_among(gaps, box), box};
  if (box.area() == static_cast<double>(floor.cells())) return outline;
  outline.outside = floor;
  for (int row = box.low.row; row <= box.high.row; ++row)
    outline.outside->fill(row, box.low.col, box.high.col + 1, false);
  return outline;
}

std::optional<Outline> rectangular_outline(const Pixels& floor) {
  const Box box = box_of(inverse_of(floor));
  if (box.rows() < 3 || box.cols() < 3) return std::nullopt;
  std::vector<Gap> gaps;
  const std::array<Side, 4> sides = sides_of(floor, box);
  const auto is_wall = [](const Side& side) {
    return side.open_share <= 0.4 && !side.open_corner && side.gaps.size() <= 4;
  };
  const auto has_one_gap = [&](const Side& side) { return is_wall(side) && side.gaps.size() == 1; };
  // A picture that was cropped too closely may have lost a side wall.
  const bool cropped = box.cols() == floor.cols && has_one_gap(sides[0]) && has_one_gap(sides[2]);
  for (const Side& side : sides) {
    if (!is_wall(side) && !cropped) return std::nullopt;
    if (is_wall(side)) gaps.insert(gaps.end(), side.gaps.begin(), side.gaps.end());
  }
  return boxed(floor, box, gaps);
}

// With a margin of the walls' own tone, a gap is where the floor pokes out beyond the rest of it.
std::optional<Outline> sunken_outline(const Pixels& floor) {
  // A screenshot may have a thin line round it.
  const int hairline = usual_width(floor) / 6;
  const Box box = box_of(hairline == 0 ? floor : both(grown(shrunk(floor, hairline), hairline), floor));
  if (box.rows() < 3 || box.cols() < 3) return std::nullopt;
  std::vector<Gap> gaps;
  for (const Side& side : sides_of(floor, box))
    if (side.open_share < 0.2 && side.gaps.size() <= 2) gaps.insert(gaps.end(), side.gaps.begin(), side.gaps.end());
  return gaps.size() == 2 ? std::optional(boxed(floor, box, gaps)) : std::nullopt;
}

// Leaves out captions and clip art: small pieces that are not amid the large ones.
Pixels main_walls(const Pieces& pieces) {
  const Piece& widest = *std::ranges::max_element(pieces.all, {}, [](const Piece& piece) { return piece.box.area(); });
  const auto overlaps = [&](const Box& box) {
    return widest.box.contains(box.centre()) || box.contains(widest.box.centre()) || widest.box.contains(box.low) ||
           widest.box.contains(box.high);
  };
  Box amid = widest.box;
  for (const Piece& piece : pieces.all) {
    if (piece.box.area() < widest.box.area() / (overlaps(piece.box) ? 40 : 3)) continue;
    amid.add(piece.box.low);
    amid.add(piece.box.high);
  }
  return pieces.where([&](const Piece& piece) { return amid.contains(piece.box.centre()); });
}

std::optional<Outline> rolled_outline(const Pixels& floor, const Pixels& walls) {
  const int corridor = usual_width(inverse_of(walls));
  const Box extent = box_of(walls);
  if (corridor == 0 || corridor * 2 > std::max(extent.rows(), extent.cols())) return std::nullopt;
  const double radius = 1.3 * corridor + 1;
  const int margin = static_cast<int>(radius) + 4;
  const Cell origin = extent.low - Cell{margin, margin};
  const Pixels open = inverse_of(window_of(walls, origin, extent.rows() + 2 * margin, extent.cols() + 2 * margin));
  const auto at_the_edge = [](const Piece& piece) { return piece.box.low == Cell{}; };
  const Pixels centres = Pieces(shrunk(open, radius), false).where(at_the_edge);
  const Pixels covered = Pieces(both(grown(centres, radius + 1.5), open), false).where(at_the_edge);

  const Pieces islands(inverse_of(covered), true);
  const Piece& maze = islands.all.front();
  const Pixels inside = islands.where([&](const Piece& piece) { return &piece == &maze; });
  // A notch in the outer wall is inside too, but it leads nowhere.
  const Pieces floors(both(inside, open), false);
  if (floors.all.empty() || floors.all.front().pixels < maze.pixels / 8 || maze.box.area() < extent.area() / 4)
    return std::nullopt;
  const double least_floor = std::min(8.0 * corridor * corridor, floors.all.front().pixels);
  const Pixels deep = floors.where([&](const Piece& piece) { return piece.pixels >= least_floor; });
  const Pieces mouths(both(grown(covered, 1), deep), true);

  std::vector<Gap> gaps;
  double open_length = 0;
  for (const Piece& mouth : mouths.all) {
    open_length += mouth.pixels;
    if (gaps.size() < 16)
      gaps.push_back(
          {mouths.middle_of(mouth) + origin, static_cast<double>(std::max(mouth.box.rows(), mouth.box.cols()))});
  }
  if (open_length > 0.5 * (maze.box.rows() + maze.box.cols())) return std::nullopt;
  const Box box{maze.box.low + origin, maze.box.high + origin};
  Outline outline{both(inverse_of(window_of(inside, Cell{} - origin, floor.rows, floor.cols)), floor),
                  {},
                  box,
                  maze.centroid() + origin};
  const Pixels within = both(inverse_of(*outline.outside), floor);
  if (count_of(within) == 0) return std::nullopt;
  for (Gap& gap : gaps)
    if (!within.at(gap.middle)) gap.middle = nearest_in(within, gap.middle, box);
  outline.gaps = doors_among(gaps, box);
  return outline;
}

}  // namespace

// A strip is crossed by many short runs and followed by a few long ones, so this is near the median.
int usual_width(const Pixels& pixels) {
  std::vector<int> widths;
  for (const int axis : {0, 1}) {
    const int lines = axis == 0 ? pixels.rows : pixels.cols;
    const int length = axis == 0 ? pixels.cols : pixels.rows;
    for (int line = 0; line < lines; line += (1 + lines / 150) | 1)
      for (const Gap& run : gaps_along(pixels, grid::steps[1 - axis] * line, grid::steps[axis], length))
        if (const int at = axis == 0 ? run.middle.col : run.middle.row;
            at * 2 > run.width && (length - 1 - at) * 2 > run.width)
          widths.push_back(static_cast<int>(run.width));
  }
  if (widths.empty()) return 0;
  std::ranges::sort(widths);
  return widths[widths.size() * 2 / 5];
}

std::optional<Outline> outline_of(const Pixels& floor) {
  auto simple = rectangular_outline(floor);
  if (simple && !simple->gaps.empty()) return simple;
  if (auto sunken = simple ? sunken_outline(floor) : std::nullopt) return sunken;

  const Pieces pieces(inverse_of(floor), true);
  if (pieces.all.empty()) return simple;
  auto outline = simple ? simple : rolled_outline(floor, main_walls(pieces));
  if (!outline || !outline->gaps.empty()) return outline;

  // A wall without a gap may be a frame round the page, with the maze inside it.
  const Pixels framed = pieces.where([&](const Piece& piece) { return piece.box.area() < 0.98 * outline->box.area(); });
  if (count_of(framed) < count_of(inverse_of(floor)) / 4) return outline;
  const auto inner = rolled_outline(floor, main_walls(Pieces(framed, true)));
  return inner && inner->gaps.size() == 2 ? inner : outline;
}

}  // namespace fewest::io
