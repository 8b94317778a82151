#include "tiles/pdb/plane_index.hpp"

namespace fewest::tiles {
namespace {

// The next larger mask with as many bits set (Gosper's method). The lowest run of ones sends its top bit
// one place up, and the rest of the run goes to the bottom of the mask.
CellSet next_placement(CellSet cells) {
  const int lowest = std::countr_zero(cells);
  const CellSet carried = cells + cell_bit(lowest);
  const CellSet run_and_carry = cells ^ carried;
  return carried | (run_and_carry >> (lowest + 2));
}

}  // namespace

void PlaneIndex::Regions::set_first_plane(std::size_t plane) {
  assert(plane <= first_plane_mask);
  for (std::size_t byte = 0; byte < first_plane_bytes; ++byte)
    bytes_[byte] = static_cast<std::uint8_t>(plane >> (byte * 8));
}

void PlaneIndex::Regions::set_region(int cell, unsigned region) {
  assert(region <= 0xF);
  bytes_[first_plane_bytes + cell / 2] |= static_cast<std::uint8_t>(region << (cell % 2 * 4));
}

PlaneIndex::PlaneIndex(Shape shape, int tiles)
    : shape_(shape),
      orders_(tiles, Orders::FirstPair::distinct),
      grid_(shape),
      regions_(binomial(shape.cells(), tiles), platform::Paging::huge) {
  assert(shape.cols > 1 && shape.cells() <= max_table_cells);
  assert(tiles <= max_pattern_tiles && tiles < shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell)
    if (cell_distance(shape, 0, cell) % 2 == 1) dark_cells_ |= cell_bit(cell);
  fill_rank_tables(tiles);
  placements_.reserve(regions_.size());
  for (CellSet cells = cells_before(tiles); cells <= grid_.all(); cells = next_placement(cells)) add_placement(cells);
}

void PlaneIndex::add_placement(CellSet cells) {
  assert(rank_of(cells) == placements_.size());
  Regions& regions = regions_[placements_.size()];
  placements_.push_back(cells);
  regions.set_first_plane(plane_count_);
  unsigned number = 0;
  for_each_region(cells, [&](CellSet region) {
    // Every cell starts out in region 0.
    if (number > 0) support::for_each_bit(region, [&](int cell) { regions.set_region(cell, number); });
    ++number;
  });
  plane_count_ += number;
}

// A placement's rank is the sum of binomial(cell, i) over its cells, where i is 1 for the lowest, 2 for the
// next, and so on. The low half's share depends on that half alone. So does the high half's, because its
// cells have the last values of i. Each entry is an earlier one plus the term of one cell.
void PlaneIndex::fill_rank_tables(int tiles) {
  for (CellSet half = 1; half < popcounts_.size(); ++half) {
    const int highest = static_cast<int>(std::bit_width(half)) - 1;
    const CellSet without_highest = half ^ cell_bit(highest);
    const int count = popcounts_[without_highest] + 1;
    popcounts_[half] = static_cast<std::uint8_t>(count);
    if (count > tiles) continue;
    low_rank_[half] = static_cast<std::uint16_t>(low_rank_[without_highest] + binomial(highest, count));

    if (half > high_half(grid_.all())) continue;
    const int lowest = std::countr_zero(half);
    const std::size_t term = binomial(low_cells + lowest, tiles - count + 1);
    high_rank_[half] = static_cast<std::uint32_t>(high_rank_[half ^ cell_bit(lowest)] + term);
  }
}

}  // namespace fewest::tiles
