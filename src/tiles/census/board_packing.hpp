// Packs a position of any size into a few words, which are its key. The layout is part of the stored format.
//
// Each cell has a field of just enough bits for a tile, and no field straddles two words. The last cell is left
// out, since the others imply it, which fits a 5x5 board in two words. A field holds its tile with bit 0 flipped.
// Only one tile is then stored as zero, so a key's first word is never zero, and zero can mark an empty slot.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/bits.hpp"
#include "tiles/frame.hpp"

namespace fewest::tiles {

class BoardPacking {
 public:
  // With one or two cells, every cell is stored, because a key of one field could be zero.
  explicit BoardPacking(int cells)
      : cells_(cells),
        stored_cells_(cells > 2 ? cells - 1 : cells),
        field_bits_(static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(cells - 1, 1))))),
        words_(support::divide_up(stored_cells_, 64 / field_bits_)),
        fields_(cells) {
    const int fields_per_word = 64 / field_bits_;
    for (int cell = 0; cell < stored_cells_; ++cell)
      fields_[cell] = {cell / fields_per_word, std::uint64_t{1} << (cell % fields_per_word * field_bits_)};
  }

  [[nodiscard]] std::size_t words() const { return words_; }

  // Changes a cell's tile by an exclusive or. It multiplies, and does not shift, so that the cell that is left out
  // needs no branch.
  void toggle(std::uint64_t* key, int cell, unsigned change) const {
    key[fields_[cell].word] ^= change * fields_[cell].lowest_bit;
  }

  void pack(const Position& position, std::uint64_t* key) const {
    std::fill_n(key, words_, 0);
    for (int cell = 0; cell < cells_; ++cell) toggle(key, cell, position.tiles[cell] ^ flipped_bit);
    assert(key[0] != 0);
  }

  // Into a position that has the right number of cells already.
  void unpack(const std::uint64_t* key, int blank_home, Position& position) const {
    const unsigned field_mask = (1U << field_bits_) - 1;
    int last_tile = cells_ * (cells_ - 1) / 2;  // The sum of all tiles, less those that are stored.
    position.blank = cells_ - 1;
    for (int cell = 0; cell < stored_cells_; ++cell) {
      const std::uint64_t field = key[fields_[cell].word] >> std::countr_zero(fields_[cell].lowest_bit);
      const auto tile = static_cast<std::uint16_t>((field & field_mask) ^ flipped_bit);
      position.tiles[cell] = tile;
      position.blank = tile == blank_home ? cell : position.blank;
      last_tile -= tile;
    }
    if (stored_cells_ < cells_) position.tiles.back() = static_cast<std::uint16_t>(last_tile);
  }

 private:
  static constexpr unsigned flipped_bit = 1;

  struct Field {
    int word = 0;
    std::uint64_t lowest_bit = 0;  // As a mask. It is 0 for the cell that is left out.
  };

  int cells_;
  int stored_cells_;
  int field_bits_;
  std::size_t words_;
  std::vector<Field> fields_;  // By cell.
};

}  // namespace fewest::tiles
