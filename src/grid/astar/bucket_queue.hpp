// A priority queue that sorts only roughly: by bucket, and last in, first out within one (Dial, 1969).
//
// A ring holds the next 1,024 buckets as linked lists, with a bit for each that is not empty. Items
// farther ahead wait in a heap. A search on it stays exact by expanding a node again if its cost
// improves, and by stopping only when bucket() has passed its best answer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "platform/compiler.hpp"
#include "support/bits.hpp"

namespace fewest::grid {

template <class Item>
class BucketQueue {
 public:
  void clear() {
    for (std::size_t word = 0; word < filled_.size(); ++word)
      support::for_each_bit(std::exchange(filled_[word], 0), [&](int bit) { heads_[word * 64 + bit] = 0; });
    used_ = 1;
    free_ = 0;
    in_ring_ = 0;
    later_.clear();
    current_ = 0;
  }

  // An item for a bucket that has been passed goes into the current one.
  void push(std::uint64_t bucket, const Item& item) {
    bucket = std::max(bucket, current_);
    if (bucket - current_ >= ring) [[unlikely]]
      return push_later(bucket, item);
    const std::uint32_t link = unused_link();
    const std::size_t place = place_of(bucket);
    links_[link] = {item, heads_[place]};
    heads_[place] = link;
    support::set_bit(filled_.data(), place);
    ++in_ring_;
  }

  // False if the queue is empty.
  bool pop(Item& item) {
    if (heads_[place_of(current_)] == 0 && !advance()) return false;
    item = take_from(current_);
    return true;
  }

  // Fills `items` from the first bucket that is not empty and the `more` after it, as far as they go.
  std::size_t pop(std::span<Item> items, std::uint64_t more) {
    if (heads_[place_of(current_)] == 0 && !advance()) return 0;
    std::size_t count = 0;
    for (std::uint64_t bucket = current_; bucket <= current_ + more; ++bucket) {
      for (; heads_[place_of(bucket)] != 0; ++count) {
        if (count == items.size()) return count;
        items[count] = take_from(bucket);
      }
      support::clear_bit(filled_.data(), place_of(bucket));
    }
    return count;
  }

  [[nodiscard]] bool is_empty() const { return in_ring_ == 0 && later_.empty(); }
  [[nodiscard]] bool is_bucket_empty() const { return heads_[place_of(current_)] == 0; }

  // The first bucket that the last pop took from. No waiting item is in an earlier one.
  [[nodiscard]] std::uint64_t bucket() const { return current_; }

 private:
  static constexpr std::size_t ring = 1024;  // Buckets. Their heads then take 4 KiB, and stay in the nearest cache.
  static constexpr std::size_t least_links = 256;

  struct Link {
    Item item;
    std::uint32_t next;
  };

  struct Later {
    std::uint64_t bucket;
    Item item;
    bool operator<(const Later& other) const { return bucket > other.bucket; }
  };

  static std::size_t place_of(std::uint64_t bucket) { return static_cast<std::size_t>(bucket % ring); }

  std::uint32_t unused_link() {
    if (free_ != 0) return std::exchange(free_, links_[free_].next);
    if (used_ >= links_.size()) [[unlikely]]
      links_.resize(std::max(links_.size() * 2, least_links));
    return used_++;
  }

  Item take_from(std::uint64_t bucket) {
    std::uint32_t& head = heads_[place_of(bucket)];
    const std::uint32_t link = head;
    assert(link != 0 && in_ring_ > 0);
    head = std::exchange(links_[link].next, free_);
    free_ = link;
    --in_ring_;
    return links_[link].item;
  }

  FEWEST_NOINLINE void push_later(std::uint64_t bucket, const Item& item) {
    later_.push_back({bucket, item});
    std::push_heap(later_.begin(), later_.end());
  }

  // Moves on to the next bucket that has items, and brings those that now fit from the heap into the ring.
  bool advance() {
    support::clear_bit(filled_.data(), place_of(current_));
    if (in_ring_ > 0) {
      const auto filled_ahead = [&] { return filled_[place_of(current_) / 64] >> (current_ % 64); };
      while (filled_ahead() == 0) current_ += 64 - current_ % 64;
      current_ += static_cast<std::uint64_t>(std::countr_zero(filled_ahead()));
    } else {
      if (later_.empty()) return false;
      current_ = later_.front().bucket;
    }
    while (!later_.empty() && later_.front().bucket - current_ < ring) {
      std::pop_heap(later_.begin(), later_.end());
      const Later due = later_.back();
      later_.pop_back();
      push(due.bucket, due.item);
    }
    return true;
  }

  std::array<std::uint32_t, ring> heads_{};  // 0 for none.
  std::array<std::uint64_t, ring / 64> filled_{};
  std::vector<Link> links_;
  std::uint32_t used_ = 1;  // Links from here on have never been used. Link 0 stands for none.
  std::uint32_t free_ = 0;  // The head of the list of links that were given back.
  std::size_t in_ring_ = 0;
  std::vector<Later> later_;  // A heap, with the earliest on top.
  std::uint64_t current_ = 0;
};

}  // namespace fewest::grid
