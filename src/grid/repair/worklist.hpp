// Cells that a repair must look at: single ones first, oldest first, and then those of whole areas.
// A cell may be listed more than once.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "grid/areas.hpp"

namespace fewest::grid {

class Worklist {
 public:
  void add(Cell cell) { cells_.push_back(cell); }

  // A changed cell alters the steps of its neighbours too, so they are listed with it.
  void add_round(std::span<const CellRect> changed, const Layout& map) {
    for (const CellRect area : changed) areas_.push_back(with_margin(area, 1, map));
  }

  [[nodiscard]] bool is_empty() const { return next_ == cells_.size() && areas_.empty(); }

  Cell take() {
    assert(!is_empty());
    if (next_ == cells_.size()) list_a_row();
    const Cell cell = cells_[next_++];
    if (next_ >= least_to_discard && 2 * next_ >= cells_.size()) discard_the_taken();
    return cell;
  }

  void clear() {
    cells_.clear();
    areas_.clear();
    next_ = 0;
  }

 private:
  static constexpr std::size_t least_to_discard = 512;

  void list_a_row() {
    CellRect& area = areas_.back();
    for_each_cell_in({area.corner, 1, area.cols}, [&](Cell cell) { add(cell); });
    ++area.corner.row;
    if (--area.rows == 0) areas_.pop_back();
  }

  void discard_the_taken() {
    cells_.erase(cells_.begin(), cells_.begin() + static_cast<std::ptrdiff_t>(next_));
    next_ = 0;
  }

  std::vector<Cell> cells_;
  std::size_t next_ = 0;
  std::vector<CellRect> areas_;
};

}  // namespace fewest::grid
