// Numbers the planes of a pattern database.
//
// A placement is the set of cells that a pattern's tiles occupy, whatever their order. It cuts the other
// cells into connected regions, within which the blank moves without touching the pattern. A plane is a
// placement together with the region that holds the blank, and has one bit for each order of the tiles.
//
// Placements are ranked in increasing order of their masks, and a placement's regions in order of their
// lowest cells. The numbering is part of the stored format. It depends only on the shape and the number
// of tiles, so databases can share it, and it takes 20 bytes a placement.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "platform/compiler.hpp"
#include "platform/memory.hpp"
#include "support/bits.hpp"
#include "tiles/moves.hpp"
#include "tiles/orders/orders.hpp"
#include "tiles/pdb/cell_sets.hpp"

namespace fewest::tiles {

// The search keeps an order's rank in 16 bits, which nine tiles would overflow.
inline constexpr int max_pattern_tiles = 8;

// The binomial coefficient.
constexpr std::size_t binomial(int n, int k) {
  if (k > n) return 0;
  std::size_t ways = 1;
  for (int i = 0; i < k; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

class PlaneIndex {
 public:
  // A move of one of the pattern's tiles, by the plane that it leads to.
  struct TileMove {
    CellSet cells;
    int blank;  // Where the tile was.
    Shift shift;
  };

  // The planes of one placement. It is 16 bytes, so that a lookup touches one cache line.
  class alignas(16) Regions {
   public:
    [[nodiscard]] std::size_t plane(unsigned blank) const {
      std::uint32_t first_word = 0;
      std::memcpy(&first_word, bytes_.data(), sizeof first_word);
      const unsigned two_regions = bytes_[first_plane_bytes + blank / 2];
      return (first_word & first_plane_mask) + ((two_regions >> (blank % 2 * 4)) & 0xFU);
    }

    void set_first_plane(std::size_t plane);
    void set_region(int cell, unsigned region);

   private:
    // The number of the first plane, low byte first, and then four bits a cell for its region. A bit field
    // would not be packed so on every system.
    static constexpr std::size_t first_plane_bytes = 3;
    static constexpr std::uint32_t first_plane_mask = 0xFF'FFFF;
    static_assert(std::endian::native == std::endian::little);

    std::array<std::uint8_t, first_plane_bytes + (max_table_cells + 1) / 2> bytes_;
  };
  static_assert(sizeof(Regions) == 16);

  // This takes a moment at most, as the largest database has under half a million placements.
  PlaneIndex(Shape shape, int tiles);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const Orders& orders() const { return orders_; }
  [[nodiscard]] std::size_t plane_count() const { return plane_count_; }
  [[nodiscard]] const std::vector<CellSet>& placements() const { return placements_; }  // By rank.
  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + placements_.size() * (sizeof(CellSet) + sizeof(Regions));
  }

  [[nodiscard]] std::size_t rank_of(CellSet cells) const {
    assert(std::popcount(cells) == orders_.tiles());
    return low_rank_[low_half(cells)] + high_rank_[high_half(cells)];
  }
  [[nodiscard]] const Regions& regions_of(CellSet cells) const { return regions_[rank_of(cells)]; }
  [[nodiscard]] std::size_t plane_of(CellSet cells, int blank) const {
    assert(!has_cell(cells, blank));
    return regions_of(cells).plane(static_cast<unsigned>(blank));
  }

  // How many of the cells come before this one, which is the place in the order of a tile there.
  [[nodiscard]] int place_of(CellSet cells, int cell) const {
    const CellSet before = cells & cells_before(cell);
    return popcounts_[low_half(before)] + popcounts_[high_half(before)];
  }

  // The free cells that the blank can get to without moving a tile of the pattern.
  [[nodiscard]] CellSet region_of(CellSet cells, int blank) const { return grid_.connected_to(blank, ~cells); }

  // Calls `visit(region)` for each plane of a placement, in the planes' order.
  void for_each_region(CellSet cells, auto visit) const {
    for (CellSet free = grid_.all() & ~cells; free != 0;) {
      const CellSet region = region_of(cells, std::countr_zero(free));
      free &= ~region;
      visit(region);
    }
  }

  // Calls `visit(TileMove)` for each move of one of the pattern's tiles into the blank's region.
  void for_each_move(CellSet cells, CellSet region, auto visit) const {
    const auto move_tiles = [&](CellSet beside_region, int step) {
      support::for_each_bit(beside_region & cells, [&](int cell) {
        const CellSet after = cells ^ cell_bit(cell) ^ cell_bit(cell + step);
        const bool is_horizontal = step == 1 || step == -1;
        const Shift shift = is_horizontal ? Shift{} : Shift{place_of(cells, cell), place_of(after, cell + step)};
        visit(TileMove{after, cell, shift});
      });
    };
    move_tiles(grid_.left_of(region), 1);
    move_tiles(grid_.right_of(region), -1);
    move_tiles(grid_.above(region), shape_.cols);
    move_tiles(grid_.below(region), -shape_.cols);
  }

  // The parity of the number of tiles on the dark cells of a chessboard. Every move of a tile changes it.
  [[nodiscard]] int parity(CellSet cells) const { return platform::parity(cells & dark_cells_); }

 private:
  // A mask is looked up in two halves, so that the tables stay in the cache.
  static constexpr int low_cells = 13;
  static constexpr int high_cells = max_table_cells - low_cells;
  static CellSet low_half(CellSet cells) { return cells & cells_before(low_cells); }
  static CellSet high_half(CellSet cells) { return cells >> low_cells; }

  void fill_rank_tables(int tiles);
  void add_placement(CellSet cells);

  Shape shape_;
  Orders orders_;
  CellGrid grid_;
  CellSet dark_cells_ = 0;
  std::array<std::uint8_t, cell_bit(low_cells)> popcounts_{};  // Baseline x86-64 has no instruction for them.
  std::array<std::uint16_t, cell_bit(low_cells)> low_rank_{};
  std::array<std::uint32_t, cell_bit(high_cells)> high_rank_{};
  std::vector<CellSet> placements_;
  platform::ZeroArray<Regions> regions_;  // By rank.
  std::size_t plane_count_ = 0;
};

}  // namespace fewest::tiles
