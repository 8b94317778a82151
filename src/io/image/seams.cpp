#include "io/image/seams.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace fewest::io {
namespace {

constexpr int least_seams_to_a_tile = 4;       // What is wider than a quarter of a tile is an aisle.
constexpr double most_lost_to_rounding = 0.4;  // Of a tile's side, along a line that passes its rounded corners.

// The crossings whose lengths lie in a range.
struct RunTally {
  double count = 0;
  double pixels = 0;

  RunTally(const RunLengths::Counts& counts, int shortest, int longest) {
    for (int length = shortest; length <= longest && length < std::ssize(counts); ++length) {
      count += counts[length];
      pixels += counts[length] * length;
    }
  }
  [[nodiscard]] double mean() const { return pixels / count; }
};

// The side of the tiles along one axis. Nothing unless most pixels lie in stretches of one length; in a maze
// of any other kind, under half do.
std::optional<double> side_of_tiles(const RunLengths::Counts& counts) {
  constexpr int shortest_side = least_seams_to_a_tile;
  constexpr double least_share = 0.7;  // The rest may be lettering or a frame.
  const int longest = static_cast<int>(counts.size()) - 1;
  const auto near = [&](int side) { return RunTally(counts, side - 1, side + 1); };
  int likeliest = shortest_side;
  for (int side = shortest_side; side <= longest; ++side)
    if (near(side).pixels > near(likeliest).pixels) likeliest = side;
  const RunTally in_tiles(counts, static_cast<int>((1 - most_lost_to_rounding) * likeliest), likeliest + 1);
  if (near(likeliest).count == 0 || in_tiles.pixels < least_share * RunTally(counts, 1, longest).pixels)
    return std::nullopt;
  return near(likeliest).mean();
}

bool is_tile(const Box& box, const Tiling& tiling) {
  constexpr int slack = 2;  // For smoothing, on either side.
  return std::abs(box.rows() - tiling.tile_rows) <= slack && std::abs(box.cols() - tiling.tile_cols) <= slack;
}

}  // namespace

std::optional<Tiling> tiling_of(const RunLengths& tiles, const RunLengths& between) {
  constexpr double least_share_on_lattice = 0.8;
  constexpr double least_share_of_each_kind = 0.005;  // Of seams, and of empty places.
  const std::array sides{side_of_tiles(tiles.by_axis()[0]), side_of_tiles(tiles.by_axis()[1])};
  if (!sides[0] || !sides[1]) return std::nullopt;

  const int widest_possible =
      std::min(static_cast<int>(std::min(*sides[0], *sides[1])) / least_seams_to_a_tile, between.longest());
  if (widest_possible < 1) return std::nullopt;
  int seam = 1;
  for (int width = 2; width <= widest_possible; ++width)
    if (between.count_at(width) > between.count_at(seam)) seam = width;
  if (between.count_at(seam) == 0) return std::nullopt;

  double seams = 0;
  double vacancies = 0;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    const RunLengths::Counts& counts = between.by_axis()[axis];
    const RunTally here(counts, seam - 1, seam + 1);
    const double seam_width = here.count > 0 ? here.mean() : seam;
    const double pitch = *sides[axis] + seam_width;
    for (int length = 1; length < std::ssize(counts); ++length) {
      const double slack = 1.5 + 0.1 * length / pitch;  // An error in the pitch adds up.
      // At the grid's border, a crossing may lack a seam.
      const double places = std::floor((length + slack) / pitch);
      const double excess = length - seam_width - places * pitch;
      if (excess <= slack + most_lost_to_rounding * *sides[axis]) (places == 0 ? seams : vacancies) += counts[length];
    }
  }
  const double all = between.count();
  if (std::min(seams, vacancies) <= least_share_of_each_kind * all || seams + vacancies < least_share_on_lattice * all)
    return std::nullopt;
  const bool some_are_wider = seam < between.longest() && between.count_at(seam + 1) > 0;
  return Tiling{.tile_rows = static_cast<int>(std::lround(*sides[1])),
                .tile_cols = static_cast<int>(std::lround(*sides[0])),
                .widest_seam = seam + (some_are_wider ? 1 : 0)};
}

std::optional<int> width_of_cracks(const RunLengths& floor, const RunLengths& walls) {
  constexpr double least_narrow_share = 0.15;
  constexpr double least_wide_share = 0.3;  // Where the corridors themselves are narrow, half of that are wide.
  constexpr double most_of_them = 0.9;
  const int wall_width = walls.usual_width();
  const auto count_between = [&](int shortest, int longest) {
    const auto& [across, down] = floor.by_axis();
    return RunTally(across, shortest, longest).count + RunTally(down, shortest, longest).count;
  };
  const double narrow = count_between(1, wall_width / least_seams_to_a_tile);
  const double wide = count_between(wall_width, floor.longest());
  if (narrow <= least_narrow_share * floor.count() || wide < least_wide_share * floor.count()) return std::nullopt;
  return floor.quantile(most_of_them * narrow / floor.count());
}

// Tiles that meet only at a corner must touch, or the crossing of two seams would be a hole between them.
Pixels floor_between_wall_tiles(const Pixels& floor, const Tiling& tiling, Budget& budget) {
  const int half_seam = (tiling.widest_seam + 1) / 2;
  Pixels walls = dilated(complement_of(floor), half_seam, budget);  // For those that JPEG has run together.
  Components(complement_of(floor), Joined::at_corners, budget).for_each([&](const Component& tile) {
    if (!is_tile(tile.box, tiling)) return;
    Box cell = tile.box.grown(half_seam);
    // The seam along the picture's edge has no second tile to close it.
    const Box reach = tile.box.grown(tiling.widest_seam + 1);
    if (reach.low.row <= 0) cell.low.row = 0;
    if (reach.low.col <= 0) cell.low.col = 0;
    if (reach.high.row >= floor.rows - 1) cell.high.row = floor.rows - 1;
    if (reach.high.col >= floor.cols - 1) cell.high.col = floor.cols - 1;
    add_box(walls, cell);
  });
  return complement_of(std::move(walls));
}

// Here tiles that meet only at a corner must stay apart, so a crossing is opened only amid four tiles.
Pixels floor_of_joined_tiles(const Pixels& floor, const Tiling& tiling, Budget& budget) {
  const Components parts(floor, Joined::at_sides, budget);
  // A mark's tile may have lost its rim, or have run into the next tile.
  const Pixels tiles = parts.where([&](const Component& part) {
    return 2 * part.box.rows() > tiling.tile_rows && 2 * part.box.cols() > tiling.tile_cols;
  });
  Pixels joined = floor;
  parts.for_each([&](const Component& tile) {
    if (!is_tile(tile.box, tiling)) return;
    const auto middle_of_next = [&](Cell step) {
      return tile.box.centre() + Cell{step.row * (tiling.tile_rows + tiling.widest_seam),
                                      step.col * (tiling.tile_cols + tiling.widest_seam)};
    };
    for (const Cell step : grid::steps) {
      const std::array passed{step, Cell{step.row, 0}, Cell{0, step.col}};
      if (!std::ranges::all_of(passed, [&](Cell part) { return part == Cell{} || tiles.at(middle_of_next(part)); }))
        continue;
      Box bridge = tile.box;
      bridge.add(middle_of_next(step));
      add_box(joined, bridge);
    }
  });
  return joined;
}

}  // namespace fewest::io
