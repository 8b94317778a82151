// An array that takes memory only for the pages that have been written to, on any system. Every
// element starts as T{}. The list of pages takes an eighth of a byte for each element.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <memory>
#include <vector>

#include "support/bits.hpp"

namespace fewest::grid {

template <class T>
class PagedArray {
 public:
  PagedArray() = default;
  explicit PagedArray(std::size_t size) : size_(size), pages_(support::divide_up(size, page_size)) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] const T& read(std::size_t i) const {
    assert(i < size_);
    const Page* const page = pages_[i / page_size].get();
    return page != nullptr ? (*page)[i % page_size] : unwritten;
  }

  T& operator[](std::size_t i) {
    assert(i < size_);
    std::unique_ptr<Page>& page = pages_[i / page_size];
    if (!page) [[unlikely]]
      page = std::make_unique<Page>();
    return (*page)[i % page_size];
  }

 private:
  static constexpr std::size_t page_size = 64;
  static constexpr T unwritten{};
  using Page = std::array<T, page_size>;

  std::size_t size_ = 0;
  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace fewest::grid
