#include "grid/index.hpp"

namespace fewest::grid {

namespace {

// Measured times, in seconds.
constexpr double per_cell = 4e-9;
constexpr double per_corner = 0.8e-6;
constexpr double per_island = 1e-6;  // Times the cube of a corner's links.
constexpr double landmarks_per_open_cell = 0.6e-6;
constexpr double most_per_cell = 1.4e-6;

// Walls that routes can pass on either side make the shortcuts. By Euler's formula they are about
// as many as the pairs of open neighbours, less the open cells and the open squares of four.
double count_islands(const BitGrid& open) {
  const auto words = open.words();
  const std::size_t row = static_cast<std::size_t>(open.stride) / 64;
  const auto pairs_in = [](std::uint64_t word, std::uint64_t next) {
    return support::count_bits(word & (word >> 1 | next << 63));
  };
  double islands = 0;
  for (std::size_t i = 0; i + row + 1 < words.size(); ++i) {
    const std::uint64_t upright = words[i] & words[i + row];
    islands += pairs_in(words[i], words[i + 1]) + support::count_bits(upright) - support::count_bits(words[i]) -
               pairs_in(upright, words[i + 1] & words[i + row + 1]);
  }
  return std::max(islands, 0.0);
}

}  // namespace

Plan plan_index(const Ground& ground, const JumpLines& lines) {
  constexpr std::size_t samples = 256;
  constexpr double most_links_for_a_hierarchy = 4;
  constexpr double corners_of_a_narrow_maze = 0.03;  // For each cell. There a hierarchy saves nearly all of a search.
  const Corners corners(ground.open, lines, ground.diagonals);
  const std::vector<Cell>& cells = corners.cells();
  double links = 0;
  std::vector<Cell> linked;
  for (std::size_t i = 0; i < samples && !cells.empty(); ++i) {
    corners.find_links(cells[(2 * i + 1) * cells.size() / (2 * samples)], linked);
    links += static_cast<double>(linked.size()) / samples;
  }
  double open_cells = 0;
  for (const std::uint64_t word : ground.open.words()) open_cells += support::count_bits(word);
  const auto size = static_cast<double>(ground.open.size());
  const double contracting = size * per_cell + static_cast<double>(cells.size()) * per_corner +
                             count_islands(ground.open) * links * links * links * per_island;
  if (links < most_links_for_a_hierarchy && contracting < most_per_cell * size)
    return {true, contracting, static_cast<double>(cells.size()) > size * corners_of_a_narrow_maze ? 0.97 : 0.75};
  return {false, open_cells * landmarks_per_open_cell, 0.45};
}

std::unique_ptr<Prepared> Prepared::build(const Plan& plan, const Ground& ground, const JumpLines& lines,
                                          const Lengths& lengths, fewest::detail::Meter& meter) {
  auto prepared = std::make_unique<Prepared>();
  if (plan.hierarchy) prepared->hierarchy = Hierarchy::build(ground, lines, lengths, meter);
  if (!prepared->hierarchy && !meter.stopped()) prepared->landmarks = Landmarks::build(ground, lengths, meter);
  return prepared->hierarchy || prepared->landmarks ? std::move(prepared) : nullptr;
}

}  // namespace fewest::grid
