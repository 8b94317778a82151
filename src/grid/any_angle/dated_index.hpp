// An any-angle index on a map that is being edited.
//
// Blocking cells makes no route shorter. So while that is all that has happened, a route from the index that is
// still clear is still the shortest. Once a cell has been opened the index is of no use, unless that is undone.
#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "grid/any_angle/angle_index.hpp"
#include "grid/edit_log.hpp"

namespace fewest::grid {

class DatedIndex {
 public:
  DatedIndex() = default;

  // The index is for the map as it was at that moment.
  DatedIndex(std::shared_ptr<const AngleIndex> index, EditLog::Bookmark moment)
      : index_(std::move(index)), seen_(moment) {}

  // Compares the rows that have been edited since the last call. It drops the index if the map is another.
  void catch_up(const BitGrid& open, const EditLog& edits) {
    if (index_ && edits.now() != seen_) compare_edited_rows(open, edits);
  }

  // Null if it is of no use.
  [[nodiscard]] const AngleIndex* get() const { return rows_opened_ == 0 ? index_.get() : nullptr; }
  [[nodiscard]] std::shared_ptr<const AngleIndex> share() const { return index_; }
  [[nodiscard]] bool is_exact() const { return index_ && has_opened_cells_.empty(); }

 private:
  void compare_edited_rows(const BitGrid& open, const EditLog& edits);
  void compare_row(const BitGrid& open, int row);

  std::shared_ptr<const AngleIndex> index_;
  EditLog::Bookmark seen_;
  std::map<int, bool> has_opened_cells_;  // For each row that differs.
  int rows_opened_ = 0;
};

}  // namespace fewest::grid
