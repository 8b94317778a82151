// Where a view has lately changed, so that a field or a job can catch up with it. The map needs no list of those,
// and an edit costs the same however many there are.
//
// The latest edits are kept exactly. Older ones leave only a stamp on each block of cells that they touched.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <deque>
#include <vector>

#include "grid/areas.hpp"

namespace fewest::grid {

class EditLog {
 public:
  // A moment in one log.
  struct Bookmark {
    std::uint64_t log = 0;  // 0 is no log's.
    std::uint64_t edits = 0;

    bool operator==(const Bookmark&) const = default;
  };

  explicit EditLog(const Layout& map) : map_(map) {}

  void add(Cell cell) { in_hand_.add(cell); }

  void finish_edit() {
    if (in_hand_.is_empty()) return;
    areas_.push_back(in_hand_.area());
    in_hand_ = {};
    ++edits_;
    if (areas_.size() > most_areas) retire_the_oldest();
  }

  [[nodiscard]] Bookmark now() const { return {identity_, edits_}; }

  // Appends areas that hold every change since then. False if that was in another log.
  [[nodiscard]] bool since(Bookmark then, std::vector<CellRect>& areas) const {
    if (then.log != identity_) return false;
    const std::uint64_t missed = edits_ - then.edits;
    const auto exact = static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(missed, areas_.size()));
    areas.insert(areas.end(), areas_.end() - exact, areas_.end());
    if (missed <= areas_.size()) return true;
    for_each_cell_in(blocks_with({{}, map_.rows, map_.cols}), [&](Cell block) {
      if (stamps_[number_of(block)] > then.edits)
        areas.push_back(with_margin({block * block_side, block_side, block_side}, 0, map_));
    });
    return true;
  }

 private:
  static constexpr std::size_t most_areas = 4096;  // A repair takes milliseconds over so many.
  static constexpr int block_side = 16;

  static CellRect blocks_with(CellRect area) {
    const Cell first{area.corner.row / block_side, area.corner.col / block_side};
    return {first, (area.corner.row + area.rows - 1) / block_side - first.row + 1,
            (area.corner.col + area.cols - 1) / block_side - first.col + 1};
  }

  [[nodiscard]] std::size_t number_of(Cell block) const {
    return static_cast<std::size_t>(block.row) * (map_.cols / block_side + 1) + block.col;
  }

  void retire_the_oldest() {
    stamps_.resize(number_of({map_.rows / block_side + 1, 0}));
    const std::uint64_t stamp = edits_ - areas_.size() + 1;
    for_each_cell_in(blocks_with(areas_.front()), [&](Cell block) { stamps_[number_of(block)] = stamp; });
    areas_.pop_front();
  }

  static std::uint64_t new_identity() {
    static std::atomic<std::uint64_t> logs = 0;
    return ++logs;
  }

  std::uint64_t identity_ = new_identity();
  Layout map_;
  std::uint64_t edits_ = 0;
  std::deque<CellRect> areas_;
  std::vector<std::uint64_t> stamps_;  // By block: the count of edits just after the last retired one there.
  Bounds in_hand_;
};

}  // namespace fewest::grid
