#include "tiles/pdb/levels.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "tiles/pdb/partitions.hpp"
#include "tiles/pdb/plane_index.hpp"

namespace fewest::tiles {
namespace {

// In nodes of the single-tile search, as measured.
constexpr double cost_per_built_plane = 60;
constexpr double cost_per_built_byte = 0.28;
constexpr double cost_per_loaded_byte = 0.0006;
constexpr double cost_of_a_multi_tile_node = 3;

constexpr double largest_database_bytes = 1e9;

// A level whose databases are larger than this is also offered with its first partition alone.
constexpr double large_database_bytes = largest_database_bytes / 4;

// Each view costs a lookup for every node that the earlier ones keep, and a slot for each of its patterns.
constexpr std::size_t most_views_of_a_partition = 2;

double estimated_planes(const Puzzle& puzzle, int tiles) {
  const Shape shape = puzzle.shape;
  const auto placements = static_cast<double>(binomial(shape.cells(), tiles));
  if (!puzzle.is_additive()) return placements * (shape.cells() - tiles);
  // The more of the board a pattern covers, the more regions it cuts the rest into. The curve is a fit, and is
  // twice as steep for a board two cells wide, which any two tiles can cut across.
  const double steepness = shape.cols == 2 ? 14 : 7;
  const double cover = static_cast<double>(tiles) / shape.cells();
  const double regions_per_placement = 1 + steepness * cover * cover;
  return placements * regions_per_placement;
}

int tiles_to_place(const Puzzle& puzzle) {
  int tiles = 0;
  for (int home = 0; home < puzzle.shape.cells(); ++home)
    tiles += home != puzzle.blank_home && !puzzle.is_open(home) ? 1 : 0;
  return tiles;
}

CellSet blank_homes_of(const Puzzle& puzzle) {
  CellSet homes = cell_bit(puzzle.blank_home);
  for (int home = 0; home < puzzle.shape.cells() && puzzle.is_open(puzzle.blank_home); ++home)
    if (puzzle.is_open(home)) homes |= cell_bit(home);
  return homes;
}

// Finds an additive database for each piece. The blank moves freely within its region, so a database serves any
// piece that a symmetry turns into its pattern, with the blank's home in the same region.
class Planner {
 public:
  explicit Planner(Shape shape) : shape_(shape), grid_(shape) {}

  // The database is used for every piece that it can serve, unless an earlier one serves them.
  void prefer(const PdbKey& database) { preferred_.try_emplace(least_image(database), database); }

  void add_pool(int blank_home, const std::vector<Partition>& partitions) {
    PoolPlan& pool = plan.pools.emplace_back(PoolPlan{blank_home});
    std::map<CellSet, std::uint16_t> places;
    for (const Partition& partition : partitions) {
      std::vector<std::uint16_t>& pieces = pool.partitions.emplace_back();
      for (const CellSet pattern : partition) {
        const auto [place, is_new] = places.try_emplace(pattern, static_cast<std::uint16_t>(places.size()));
        if (is_new) pool.pieces.push_back(piece_for({pattern, cell_bit(blank_home)}));
        pieces.push_back(place->second);
      }
    }
  }

  LevelPlan plan;

 private:
  // The blank's home is the first cell of its region.
  [[nodiscard]] PdbKey image(const PdbKey& key, const Symmetry& symmetry) const {
    const CellSet pattern = turned_cells(shape_, symmetry, key.pattern);
    const CellSet region = grid_.connected_to(symmetry.of_cell(shape_, std::countr_zero(key.blank_homes)), ~pattern);
    return {pattern, cell_bit(std::countr_zero(region))};
  }

  [[nodiscard]] PdbKey least_image(const PdbKey& key) const {
    PdbKey least = image(key, {});
    for (const Symmetry& symmetry : symmetries_) least = std::min(least, image(key, symmetry));
    return least;
  }

  PoolPlan::Piece piece_for(const PdbKey& wanted) {
    const PdbKey least = least_image(wanted);
    const PdbKey database = preferred_.try_emplace(least, least).first->second;
    if (std::ranges::find(plan.databases, database) == plan.databases.end()) plan.databases.push_back(database);
    const auto serves = [&](const Symmetry& symmetry) { return image(wanted, symmetry) == image(database, {}); };
    return {database, *std::ranges::find_if(symmetries_, serves)};
  }

  [[nodiscard]] std::vector<Symmetry> symmetries_of_shape() const {
    std::vector<Symmetry> kept;
    for (const Symmetry& symmetry : Symmetry::all())
      if (symmetry.of_shape(shape_) == shape_) kept.push_back(symmetry);
    return kept;
  }

  Shape shape_;
  CellGrid grid_;
  std::vector<Symmetry> symmetries_ = symmetries_of_shape();
  std::map<PdbKey, PdbKey> preferred_;  // By its least image.
};

// Each partition, and its images under the symmetries that keep the goal.
LevelPlan plan_of_partitions(const Puzzle& puzzle, const std::vector<Partition>& partitions) {
  std::vector<Symmetry> symmetries = puzzle.symmetries();
  symmetries.resize(std::min(symmetries.size(), most_views_of_a_partition));
  Planner planner(puzzle.shape);
  std::vector<Partition> views;
  for (const Partition& partition : partitions) {
    for (const CellSet pattern : partition) planner.prefer({pattern, cell_bit(puzzle.blank_home)});
    for (const Symmetry& symmetry : symmetries)
      for (CellSet& pattern : views.emplace_back(partition)) pattern = turned_cells(puzzle.shape, symmetry, pattern);
  }
  planner.add_pool(puzzle.blank_home, views);
  return std::move(planner.plan);
}

// The pools are the same for every goal, and share what they can with the level below of the usual one.
LevelPlan plan_of_pools(Shape shape, int tiles) {
  Planner planner(shape);
  for (const Partition& partition : partitions_for({shape}, tiles))
    for (const CellSet pattern : partition) planner.prefer({pattern, cell_bit(0)});
  // A Frame turns the blank's home into the top left quarter, on or above the diagonal.
  for (int row = 0; 2 * row < shape.rows; ++row)
    for (int col = row; 2 * col < shape.cols; ++col)
      planner.add_pool(row * shape.cols + col, partition_pool(shape, row * shape.cols + col));
  return std::move(planner.plan);
}

}  // namespace

std::vector<PdbLevel> levels_for(const Puzzle& puzzle) {
  std::vector<PdbLevel> levels;
  if (puzzle.shape.cells() > max_table_cells || puzzle.shape.cols < 2) return levels;
  const int all_tiles = tiles_to_place(puzzle);
  const int most_tiles = std::min(max_pattern_tiles, all_tiles);
  // A plane is never less than one block, so smaller patterns would save little.
  const int fewest_tiles = std::max(1, std::min(Orders::block_tiles, most_tiles));
  for (int tiles = fewest_tiles; tiles <= most_tiles; ++tiles) {
    const double bytes = estimated_bytes(puzzle, tiles);
    if (bytes > largest_database_bytes) break;
    if (bytes > large_database_bytes && partitions_for(puzzle, tiles).size() > 1)
      levels.push_back({tiles, PdbLevel::Partitions::first});
    levels.push_back({.tiles = tiles, .is_exact = puzzle.is_partial() && tiles == all_tiles});
  }
  if (puzzle.is_additive() && has_partition_pool(puzzle.shape))
    levels.push_back({levels.back().tiles, PdbLevel::Partitions::pools});
  return levels;
}

LevelPlan plan_of(const Puzzle& puzzle, const PdbLevel& level) {
  if (level.partitions == PdbLevel::Partitions::pools) return plan_of_pools(puzzle.shape, level.tiles);
  std::vector<Partition> partitions = partitions_for(puzzle, level.tiles);
  if (level.partitions == PdbLevel::Partitions::first) partitions.resize(1);
  if (puzzle.is_additive()) return plan_of_partitions(puzzle, partitions);
  LevelPlan plan;
  for (const CellSet pattern : partitions.front()) {
    const PdbKey key{pattern, blank_homes_of(puzzle)};
    if (std::ranges::find(plan.databases, key) == plan.databases.end()) plan.databases.push_back(key);
  }
  return plan;
}

double estimated_bytes(const Puzzle& puzzle, int tiles) {
  const double bits_per_entry = puzzle.is_additive() ? 1 : 2;
  const double plane_bytes = bits_per_entry * Orders::set_bytes(tiles, Orders::FirstPair::distinct);
  return estimated_planes(puzzle, tiles) * plane_bytes;
}

double build_cost(const Puzzle& puzzle, int tiles) {
  const double cost =
      estimated_planes(puzzle, tiles) * cost_per_built_plane + estimated_bytes(puzzle, tiles) * cost_per_built_byte;
  return puzzle.is_multi_tile() ? cost / cost_of_a_multi_tile_node : cost;
}

double load_cost(const Puzzle& puzzle, int tiles) { return estimated_bytes(puzzle, tiles) * cost_per_loaded_byte; }

}  // namespace fewest::tiles
