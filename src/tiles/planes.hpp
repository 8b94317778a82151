// Numbers the planes of a pattern table.
//
// A plane is a set of cells that the pattern's tiles occupy, with the connected region of other
// cells that holds the blank. Sets are ranked in increasing order of their masks, and a set's regions
// in order of their lowest cells. The numbering depends only on the shape and the number of tiles,
// and costs 20 bytes a set.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <fewest/tiles/tables.hpp>

#include "platform/memory.hpp"
#include "support/bits.hpp"
#include "tiles/moves.hpp"
#include "tiles/orders.hpp"

namespace fewest::tiles {

using CellSet = std::uint32_t;  // Bit i is cell i.

inline constexpr int max_pattern_tiles = 8;

constexpr CellSet only(int cell) { return CellSet{1} << cell; }

class Planes {
 public:
  // One tile's move out of a plane.
  struct Exit {
    CellSet cells;  // Afterwards.
    int blank;      // Afterwards: where the tile was.
    Shift shift;
  };

  // The planes of one set.
  struct Regions {
    std::uint32_t first_plane : 24;
    std::array<std::uint8_t, 13> numbers;  // Four bits a cell: its region.

    [[nodiscard]] std::size_t plane(unsigned blank) const {
      return first_plane + (numbers[blank / 2] >> blank % 2 * 4 & 15U);
    }
  };

  Planes(Shape shape, int tiles);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const Orders& orders() const { return orders_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const std::vector<CellSet>& sets() const { return sets_; }
  [[nodiscard]] std::size_t bytes() const { return sizeof(*this) + sets_.size() * (sizeof(CellSet) + sizeof(Regions)); }

  [[nodiscard]] std::size_t rank_of(CellSet cells) const {
    return low_rank_[cells % only(low_cells)] + high_rank_[cells >> low_cells];
  }
  [[nodiscard]] const Regions& regions_of(CellSet cells) const { return regions_[rank_of(cells)]; }
  [[nodiscard]] std::size_t index(CellSet cells, int blank) const {
    return regions_of(cells).plane(static_cast<unsigned>(blank));
  }

  // How many of the cells come before this one.
  [[nodiscard]] int place(CellSet cells, int cell) const {
    const CellSet before = cells & (only(cell) - 1);
    return sizes_[before % only(low_cells)] + sizes_[before >> low_cells];
  }

  // The free cells that the blank can get to without moving a tile of the pattern.
  [[nodiscard]] CellSet region(CellSet cells, int blank) const;

  // Calls `visit(region)` for each plane of a set, in the planes' order.
  void for_each_region(CellSet cells, auto visit) const {
    for (CellSet free = board_ & ~cells; free != 0;) {
      const CellSet part = region(cells, std::countr_zero(free));
      free &= ~part;
      visit(part);
    }
  }

  // Calls `visit(exit)` for each move of a pattern tile into the blank's region.
  void for_each_exit(CellSet cells, CellSet region, auto visit) const {
    const auto along = [&](CellSet movers, int step) {
      support::for_each_bit(movers & cells, [&](int cell) {
        const CellSet after = cells ^ only(cell) ^ only(cell + step);
        const bool reorders = step != 1 && step != -1;
        visit(Exit{after, cell, reorders ? Shift{place(cells, cell), place(after, cell + step)} : Shift{}});
      });
    };
    along((region & ~first_column_) >> 1, 1);
    along(region << 1 & ~first_column_, -1);
    along(region >> shape_.cols, shape_.cols);
    along(region << shape_.cols, -shape_.cols);
  }

  // Which colour of the chessboard a set leans to. Every move of a tile changes it.
  [[nodiscard]] int parity(CellSet cells) const { return __builtin_parity(cells & dark_); }

 private:
  static constexpr int low_cells = 13;

  void rank_halves(int tiles);

  Shape shape_;
  Orders orders_;
  CellSet board_;
  CellSet first_column_ = 0;
  CellSet dark_ = 0;
  std::array<std::uint8_t, only(low_cells)> sizes_{};  // Popcounts: the baseline x86-64 has no instruction.
  std::array<std::uint16_t, only(low_cells)> low_rank_{};
  std::array<std::uint32_t, only(max_table_cells - low_cells)> high_rank_{};
  std::vector<CellSet> sets_;
  platform::ZeroArray<Regions> regions_;
  std::size_t size_ = 0;
};

// n choose k.
constexpr std::size_t choose(int n, int k) {
  std::size_t ways = 1;
  for (int i = 0; i < k; ++i) ways = n > i ? ways * (n - i) / (i + 1) : 0;
  return ways;
}

}  // namespace fewest::tiles
