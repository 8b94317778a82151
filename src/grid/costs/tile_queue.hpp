// The tiles that have news on their borders, best first. A tile waits once, with the best news that it has had.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "grid/costs/bound_kernel.hpp"
#include "grid/costs/paged_array.hpp"

namespace fewest::grid {

class TileQueue {
 public:
  struct News {
    Place place;
    int side;  // That the best came from.
    Priority priority;
  };

  // Empties the queue, for a tiling with this many places.
  void reset(std::size_t places) {
    if (waiting_.size() != places) {
      waiting_ = PagedArray<Waiting>(places);
    } else {
      for (const Entry& entry : heap_) waiting_[entry.place].is_waiting = false;
    }
    heap_.clear();
    size_ = 0;
  }

  void push(const News& news) {
    Waiting& waiting = waiting_[news.place];
    if (!waiting.is_waiting) {
      waiting = {{infinity, infinity}, 0, true};
      ++size_;
    } else if (news.priority.key >= waiting.priority.key) {
      waiting.priority.bound = std::min(waiting.priority.bound, news.priority.bound);
      return;
    }
    waiting.priority = {news.priority.key, std::min(waiting.priority.bound, news.priority.bound)};
    waiting.side = static_cast<std::uint8_t>(news.side);
    heap_.push_back({news.priority.key, news.place});
    std::push_heap(heap_.begin(), heap_.end());
  }

  std::optional<News> pop() {
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end());
      const Entry top = heap_.back();
      heap_.pop_back();
      Waiting& waiting = waiting_[top.place];
      if (!waiting.is_waiting || waiting.priority.key != top.key) continue;  // Better news has overtaken it.
      waiting.is_waiting = false;
      --size_;
      return News{top.place, waiting.side, waiting.priority};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  struct Waiting {
    Priority priority;
    std::uint8_t side = 0;
    bool is_waiting = false;
  };

  struct Entry {
    double key;
    Place place;
    bool operator<(const Entry& other) const { return key > other.key; }  // The least is on top.
  };

  PagedArray<Waiting> waiting_;  // By place.
  std::vector<Entry> heap_;
  std::size_t size_ = 0;
};

// Calls `tell(neighbour, side)` for each tile of the map that lies beyond a side whose border improved.
void for_each_neighbour_with_news(const Tiling& tiling, Cell tile, const Relaxed& relaxed, auto tell) {
  support::for_each_bit(relaxed.sides, [&](int side) {
    if (tiling.contains(tile + steps[side])) tell(tiling.place(tile + steps[side]), side);
  });
}

}  // namespace fewest::grid
