// Where a view has lately changed, so that a field or a job can catch up with it. The map needs no list of those,
// and an edit costs the same however many there are.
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

  explicit EditLog(const Layout& map) : capacity_(std::max(least_capacity, map.cells() / cells_per_entry)) {}

  void add(Cell cell) { in_hand_.add(cell); }

  void finish_edit() {
    if (in_hand_.is_empty()) return;
    areas_.push_back(in_hand_.area());
    in_hand_ = {};
    ++edits_;
    if (areas_.size() > capacity_) areas_.pop_front();
  }

  [[nodiscard]] Bookmark now() const { return {identity_, edits_}; }

  // Appends an area for each edit since then. False if that was in another log, or is too long ago.
  [[nodiscard]] bool since(Bookmark then, std::vector<CellRect>& areas) const {
    if (then.log != identity_ || edits_ - then.edits > areas_.size()) return false;
    areas.insert(areas.end(), areas_.end() - static_cast<std::ptrdiff_t>(edits_ - then.edits), areas_.end());
    return true;
  }

 private:
  // After more edits than it holds, beginning again is as quick as catching up.
  static constexpr std::size_t least_capacity = 1024;
  static constexpr std::size_t cells_per_entry = 256;

  static std::uint64_t new_identity() {
    static std::atomic<std::uint64_t> logs = 0;
    return ++logs;
  }

  std::uint64_t identity_ = new_identity();
  std::size_t capacity_;
  std::uint64_t edits_ = 0;
  std::deque<CellRect> areas_;
  Bounds in_hand_;
};

}  // namespace fewest::grid
