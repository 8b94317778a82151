// A priority queue that sorts only roughly: by bucket, and last in, first out within one (Dial, 1969).
//
// A ring holds the next 1,024 buckets as linked lists, with a bit for each that is not empty. Items
// farther ahead wait in a heap. A search on it stays exact by expanding a node again if its cost
// improves, and by stopping only when bucket() has passed its best answer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace fewest::grid {

template <class Item>
class BucketQueue {
 public:
  void clear() {
    for (std::size_t word = 0; word < filled_.size(); ++word)
      for (; filled_[word] != 0; filled_[word] &= filled_[word] - 1)
        heads_[word * 64 + std::countr_zero(filled_[word])] = 0;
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
    std::uint32_t link = free_;
    if (link != 0) {
      free_ = links_[link].next;
    } else if (link = used_++; link >= links_.size()) [[unlikely]] {
      links_.resize(links_.size() * 2 + 256);
    }
    const std::size_t place = bucket % ring;
    links_[link] = {item, heads_[place]};
    heads_[place] = link;
    filled_[place / 64] |= std::uint64_t{1} << place % 64;
    ++in_ring_;
  }

  // False if the queue is empty.
  bool pop(Item& item) {
    if (heads_[current_ % ring] == 0 && !advance()) return false;
    item = take_from(current_);
    return true;
  }

  // Fills `items` from the first bucket that is not empty and the `more` after it, as far as they go.
  std::size_t pop(std::span<Item> items, std::uint64_t more) {
    if (heads_[current_ % ring] == 0 && !advance()) return 0;
    std::size_t count = 0;
    for (std::uint64_t bucket = current_; bucket <= current_ + more; ++bucket) {
      for (; heads_[bucket % ring] != 0; ++count) {
        if (count == items.size()) return count;
        items[count] = take_from(bucket);
      }
      filled_[bucket % ring / 64] &= ~(std::uint64_t{1} << bucket % 64);
    }
    return count;
  }

  // The first that the last pop took from. No waiting item is in an earlier one.
  [[nodiscard]] std::uint64_t bucket() const { return current_; }

 private:
  static constexpr std::size_t ring = 1024;

  struct Link {
    Item item;
    std::uint32_t next;
  };

  struct Later {
    std::uint64_t bucket;
    Item item;
    bool operator<(const Later& other) const { return bucket > other.bucket; }
  };

  Item take_from(std::uint64_t bucket) {
    std::uint32_t& head = heads_[bucket % ring];
    const std::uint32_t link = head;
    head = std::exchange(links_[link].next, free_);
    free_ = link;
    --in_ring_;
    return links_[link].item;
  }

  [[gnu::noinline]] void push_later(std::uint64_t bucket, const Item& item) {
    later_.push_back({bucket, item});
    std::push_heap(later_.begin(), later_.end());
  }

  bool advance() {
    filled_[current_ % ring / 64] &= ~(std::uint64_t{1} << current_ % 64);
    if (in_ring_ > 0) {
      std::uint64_t ahead = 0;
      while ((ahead = filled_[current_ % ring / 64] >> current_ % 64) == 0) current_ = (current_ | 63) + 1;
      current_ += static_cast<std::uint64_t>(std::countr_zero(ahead));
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
  std::uint32_t used_ = 1;
  std::uint32_t free_ = 0;
  std::size_t in_ring_ = 0;
  std::vector<Later> later_;
  std::uint64_t current_ = 0;
};

}  // namespace fewest::grid
