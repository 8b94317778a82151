#include "grid/any_angle/dated_index.hpp"

#include <algorithm>

namespace fewest::grid {

void DatedIndex::compare_edited_rows(const BitGrid& open, const EditLog& edits) {
  std::vector<CellRect> areas;
  if (!edits.since(seen_, areas)) {
    *this = {};
    return;
  }
  std::ranges::sort(areas, {}, [](CellRect area) { return area.corner.row; });
  int row = 0;
  for (const CellRect area : areas)
    for (row = std::max(row, area.corner.row); row < area.corner.row + area.rows; ++row) compare_row(open, row);
  seen_ = edits.now();
}

void DatedIndex::compare_row(const BitGrid& open, int row) {
  std::uint64_t opened = 0, changed = 0;
  for (std::size_t word = 0; word < open.row_words(); ++word) {
    opened |= open.words(row)[word] & ~index_->open.words(row)[word];
    changed |= open.words(row)[word] ^ index_->open.words(row)[word];
  }
  if (const auto known = has_opened_cells_.extract(row)) rows_opened_ -= known.mapped() ? 1 : 0;
  if (changed != 0) has_opened_cells_[row] = opened != 0;
  rows_opened_ += opened != 0 ? 1 : 0;
}

}  // namespace fewest::grid
