#include "io/image/edge_corridors.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace fewest::io {
namespace {

double share_of_edge_in(const Pixels& pixels) {
  double count = 0;
  for (int row = 0; row < pixels.rows; ++row)
    for (const int col : {0, pixels.cols - 1}) count += pixels.at({row, col}) ? 1 : 0;
  for (int col = 0; col < pixels.cols; ++col)
    for (const int row : {0, pixels.rows - 1}) count += pixels.at({row, col}) ? 1 : 0;
  return count / (2.0 * (pixels.rows + pixels.cols));
}

// Whether some floor is so far from every wall that it could be margin.
bool has_open_space(const Pixels& floor, int corridor_width, Budget& budget) {
  constexpr double widest_clearance = 2;  // In corridors. Where two meet in a corner of the picture, it is 1.4.
  return count_of(eroded(floor, widest_clearance * corridor_width, budget)) > 0;
}

// Whether the picture is a small grid of square blocks, with both walls and floor along its edge. A larger grid
// of this kind shows itself to the rolling disc, by its many openings.
bool is_grid_of_blocks(const Pixels& floor, Budget& budget) {
  constexpr double least_wall_on_edge = 0.1;  // With less, the floor must have no open space that could be margin.
  constexpr double most_wall_on_edge = 0.75;
  constexpr int most_blocks_a_side = 32;
  constexpr double share_of_single_blocks = 0.1;  // At least so many crossings are of one block.
  constexpr double least_share_in_blocks = 0.85;
  const double wall_on_edge = 1 - share_of_edge_in(floor);
  if (wall_on_edge == 0 || wall_on_edge > most_wall_on_edge) return false;

  const std::array tones{RunLengths(floor, budget), RunLengths(complement_of(floor), budget)};
  const int block = std::min(tones[0].quantile(share_of_single_blocks), tones[1].quantile(share_of_single_blocks));
  if (std::max(floor.rows, floor.cols) > most_blocks_a_side * block) return false;
  if (wall_on_edge < least_wall_on_edge && has_open_space(floor, block, budget)) return false;
  // A block's side may be a fraction of a pixel more than `block`, and that adds up along a stretch.
  const auto is_in_blocks = [&](int length) { return length % block <= length / block || length % block == block - 1; };
  double in_blocks = 0;
  for (const RunLengths& tone : tones)
    for (int length = 1; length <= tone.longest(); ++length)
      if (is_in_blocks(length)) in_blocks += tone.count_at(length);
  return in_blocks >= least_share_in_blocks * (tones[0].count() + tones[1].count());
}

// One of the picture's four edges.
struct PictureEdge {
  Cell first;
  Cell along;
  Cell inwards;
  int length;

  // Whether the pixels are in the set from this place on the edge to that depth.
  [[nodiscard]] bool reaches_in(const Pixels& pixels, int place, int depth) const {
    for (int step = 0; step < depth; ++step)
      if (!pixels.at(first + along * place + inwards * step)) return false;
    return true;
  }
};

// Whether a wall meets an edge end on, and no other does so beside it. A pair may be the walls of a passage
// that leads out through a margin.
bool has_lone_stub(const PictureEdge& edge, const Pixels& walls, int corridor_width) {
  const std::vector<Stretch> stubs = stretches_along(walls, edge.first, edge.along, edge.length);
  const auto place_of = [&](std::size_t stub) {
    const Cell middle = stubs[stub].middle;
    return edge.along.row != 0 ? middle.row : middle.col;
  };
  for (std::size_t stub = 0; stub < stubs.size(); ++stub) {
    const int place = place_of(stub);
    const int least_apart = (corridor_width + stubs[stub].length) * 3 / 2;
    const bool is_in_corner = std::min(place, edge.length - 1 - place) < corridor_width / 2;
    const bool is_paired = (stub > 0 && place - place_of(stub - 1) < least_apart) ||
                           (stub + 1 < stubs.size() && place_of(stub + 1) - place < least_apart);
    if (!is_in_corner && !is_paired && stubs[stub].length < corridor_width &&
        edge.reaches_in(walls, place, corridor_width))
      return true;
  }
  return false;
}

// Whether thin walls run out to the picture's edge, between corridors that lie along it. The notches round a
// closely cropped maze of hexagons are shallower than corridors, and the corners round a circle are wider.
bool has_thin_walls_to_edge(const Pixels& floor, Budget& budget) {
  constexpr double least_depth = 0.75;  // In corridors.
  constexpr double least_deep_share = 0.9;
  constexpr double share_of_single_corridors = 0.25;  // In a small maze, the usual crossing may be of two.
  const int corridor_width = RunLengths(floor, budget).quantile(share_of_single_corridors);
  if (corridor_width < 2 || corridor_width > std::min(floor.rows, floor.cols)) return false;
  const Cell south = grid::steps[grid::south];
  const Cell east = grid::steps[grid::east];
  const std::array<PictureEdge, 4> edges{{{{0, 0}, east, south, floor.cols},
                                          {{0, 0}, south, east, floor.rows},
                                          {{floor.rows - 1, 0}, east, Cell{} - south, floor.cols},
                                          {{0, floor.cols - 1}, south, Cell{} - east, floor.rows}}};
  const Pixels walls = complement_of(floor);
  const auto has_stub = [&](const PictureEdge& edge) { return has_lone_stub(edge, walls, corridor_width); };
  if (std::ranges::none_of(edges, has_stub)) return false;

  double open = 0;
  double deep = 0;
  for (const PictureEdge& edge : edges) {
    for (int place = 0; place < edge.length; ++place) {
      open += edge.reaches_in(floor, place, 1) ? 1 : 0;
      deep += edge.reaches_in(floor, place, static_cast<int>(least_depth * corridor_width)) ? 1 : 0;
      budget.spend(corridor_width);
    }
  }
  return deep >= least_deep_share * open && !has_open_space(floor, corridor_width, budget);
}

}  // namespace

bool has_corridors_along_edge(const Pixels& floor, Budget& budget) {
  return is_grid_of_blocks(floor, budget) || has_thin_walls_to_edge(floor, budget);
}

}  // namespace fewest::io
