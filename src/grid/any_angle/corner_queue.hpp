// The corners that wait to be expanded, by their estimates.
//
// It begins by sorting them only into buckets, which is quickest. But among scattered obstacles thousands of estimates
// differ by less than a cell, and a rough order would expand each corner many times. So it can be told to sort
// exactly, and then the first bucket is a heap.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "grid/astar/bucket_queue.hpp"

namespace fewest::grid {

class CornerQueue {
 public:
  struct Item {
    double estimate;
    std::uint32_t corner;
  };

  void clear() {
    first_.clear();
    buckets_.clear();
    is_exact_ = false;
  }

  void sort_exactly() { is_exact_ = true; }

  void push(Item item) {
    const auto bucket = static_cast<std::uint64_t>(static_cast<std::int64_t>(item.estimate * buckets_per_cell));
    !first_.empty() && bucket <= buckets_.bucket() ? push_first(item) : buckets_.push(bucket, item);
  }

  // False if the queue is empty.
  bool pop(Item& item) {
    if (first_.empty()) {
      if (!buckets_.pop(item)) return false;
      if (!is_exact_ || buckets_.is_bucket_empty()) return true;
      for (push_first(item); !buckets_.is_bucket_empty(); push_first(item)) buckets_.pop(item);
    }
    item = first_.front();
    std::pop_heap(first_.begin(), first_.end(), is_later);
    first_.pop_back();
    return true;
  }

  // Whether the item that was just taken, and all that wait, have at least this estimate.
  [[nodiscard]] bool is_past(Item taken, double estimate) const {
    return taken.estimate >= estimate && (is_exact_ || buckets_.is_bucket_empty() ||
                                          static_cast<double>(buckets_.bucket()) >= estimate * buckets_per_cell);
  }

  [[nodiscard]] bool is_empty() const { return first_.empty() && buckets_.is_empty(); }

 private:
  // With fewer, the heap grows in clutter. With more, long edges overshoot the ring of buckets.
  static constexpr double buckets_per_cell = 4;

  static constexpr auto is_later = [](const Item& a, const Item& b) { return a.estimate > b.estimate; };

  void push_first(Item item) {
    first_.push_back(item);
    std::push_heap(first_.begin(), first_.end(), is_later);
  }

  std::vector<Item> first_;
  BucketQueue<Item> buckets_;
  bool is_exact_ = false;
};

}  // namespace fewest::grid
