// Distances for one tile pattern in the multi-tile metric, two bits a position.
//
// One move can slide tiles of several patterns, so these distances do not add up. They count every
// move instead, and a position has the blank's very cell. A move changes the distance by at most
// one, so it is stored modulo 3 (Cooperman and Finkelstein, 1992) and carried along by the search.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "tiles/table.hpp"

namespace fewest::tiles {

class RunTable final : public Table {
 public:
  using Cells = std::array<std::uint8_t, max_pattern_tiles>;  // Where each tile of the pattern is.

  RunTable(const std::shared_ptr<const Planes>& planes, int home, CellSet pattern);

  [[nodiscard]] bool build(unsigned threads, const support::KeepGoing& keep_going) override;

  // `cell_of(number)` says where a tile of the pattern is.
  [[nodiscard]] std::size_t entry(auto cell_of, int blank) const {
    const Orders& orders = planes_->orders();
    CellSet cells = 0;
    std::size_t order = 0;
    for (int number = 0; number < orders.tiles(); ++number) {
      const int cell = cell_of(number);
      order += planes_->place(cells, cell) * orders.weight(number);
      cells |= only(cell);
    }
    return plane_of(cells, blank) * plane_words_ * 64 + order;
  }

  // Each word of low bits is followed by the word of their high bits.
  [[nodiscard]] const std::uint64_t* address(std::size_t entry) const { return words() + entry / 64 * 2; }
  [[nodiscard]] unsigned residue(std::size_t entry) const {
    const std::uint64_t* const pair = address(entry);
    return static_cast<unsigned>((pair[0] >> entry % 64 & 1) | (pair[1] >> entry % 64 & 1) << 1);
  }

  [[nodiscard]] int distance(Cells cells, int blank) const;

 private:
  class Builder;

  [[nodiscard]] std::size_t plane_of(CellSet cells, int blank) const {
    return planes_->rank_of(cells) * free_cells_ + blank - planes_->place(cells, blank);
  }

  std::size_t free_cells_;
  std::size_t plane_words_;
};

}  // namespace fewest::tiles
