#include "tiles/planes.hpp"

namespace fewest::tiles {
namespace {

// The next larger mask with as many bits (Gosper).
CellSet next_set(CellSet cells) {
  const CellSet carried = cells + (cells & (0 - cells));
  return carried | (cells ^ carried) >> (std::countr_zero(cells) + 2);
}

}  // namespace

Planes::Planes(Shape shape, int tiles)
    : shape_(shape),
      orders_(tiles, Orders::Pair::distinct),
      board_(only(shape.cells()) - 1),
      regions_(choose(shape.cells(), tiles), platform::Paging::huge) {
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (cell % shape.cols == 0) first_column_ |= only(cell);
    if (cell_distance(shape, 0, cell) % 2 == 1) dark_ |= only(cell);
  }
  rank_halves(tiles);
  sets_.reserve(regions_.size());
  for (CellSet cells = only(tiles) - 1; cells <= board_; cells = next_set(cells)) {
    Regions& regions = regions_[sets_.size()];
    sets_.push_back(cells);
    regions.first_plane = size_ & 0xFF'FFFF;
    unsigned number = 0;
    for_each_region(cells, [&](CellSet part) {
      if (number > 0)
        support::for_each_bit(
            part, [&](int cell) { regions.numbers[cell / 2] |= static_cast<std::uint8_t>(number << cell % 2 * 4); });
      ++number;
    });
    size_ += number;
  }
}

// A set's rank is the sum of choose(cell, i) over its cells, the i-th lowest first. The low cells'
// share depends on them alone, and so does the high cells', since the number of tiles is known.
void Planes::rank_halves(int tiles) {
  for (CellSet part = 1; part < sizes_.size(); ++part) {
    const int top = std::bit_width(part) - 1;
    sizes_[part] = static_cast<std::uint8_t>(sizes_[part ^ only(top)] + 1);
    if (sizes_[part] > tiles) continue;
    low_rank_[part] = static_cast<std::uint16_t>(low_rank_[part ^ only(top)] + choose(top, sizes_[part]));
    if (part > board_ >> low_cells) continue;
    const std::size_t lowest = choose(low_cells + std::countr_zero(part), tiles - sizes_[part] + 1);
    high_rank_[part] = static_cast<std::uint32_t>(high_rank_[part & (part - 1)] + lowest);
  }
}

CellSet Planes::region(CellSet cells, int blank) const {
  const CellSet free = board_ & ~cells;
  CellSet part = only(blank);
  for (CellSet before = 0; part != before;) {
    before = part;
    part |= (part << 1 & ~first_column_) | (part & ~first_column_) >> 1 | part << shape_.cols | part >> shape_.cols;
    part &= free;
  }
  return part;
}

}  // namespace fewest::tiles
