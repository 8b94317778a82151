// Memory for a search's tiles, handed out in the order of asking and taken back all at once.
//
// Blocks start small, so that each of many open jobs holds little more than it uses. A large search
// goes on to huge pages, which the system provides twenty times as quickly as small ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

#include "platform/memory.hpp"

namespace fewest::grid {

class Arena {
 public:
  // Takes everything back, and keeps the blocks. The next search needs at most `most_bytes`.
  void clear(std::uint64_t most_bytes, bool is_likely_to_need_most);

  // It is not initialised.
  template <class T>
  T* take() {
    static_assert(std::is_trivial_v<T> && sizeof(T) % sizeof(Line) == 0 && sizeof(T) <= least_block);
    if (left_.size_bytes() < sizeof(T)) [[unlikely]]
      next_block();
    void* const memory = left_.data();
    left_ = left_.subspan(sizeof(T) / sizeof(Line));
    return new (memory) T;
  }

  // The system clears a huge page when it is first written to, which keeps other threads waiting and can make a
  // slice late. Writing here begins the next block early, at a better moment. Null if that is not due.
  std::byte* block_to_begin();

 private:
  static constexpr std::size_t least_block = std::size_t{8} << 10;

  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  struct Block {
    std::unique_ptr<Line[]> on_the_heap;  // NOLINT(modernize-avoid-c-arrays): a vector would clear it.
    platform::ZeroArray<Line> huge_page;
    std::span<Line> lines;
  };

  [[nodiscard]] bool wants_a_huge_page() const;
  void add_block();
  void next_block();

  std::vector<Block> blocks_;
  std::size_t blocks_in_use_ = 0;
  std::span<Line> left_;     // Of the last block in use.
  std::uint64_t bytes_ = 0;  // In all the blocks.
  std::uint64_t most_bytes_ = 0;
  bool is_likely_to_need_most_ = false;
};

}  // namespace fewest::grid
