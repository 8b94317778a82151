// WebAssembly's memory is one array that only grows. It has no pages to map, so every block comes from the allocator.
#include "platform/memory.hpp"

#include <cstdlib>
#include <memory>

namespace fewest::platform {

// Half of the 2 GiB that the array may grow to, because freed blocks leave holes. Nothing says what the device has.
std::size_t available_memory() { return std::size_t{1} << 30; }

void keep_freed_pages() {}
void prefer_huge_pages(void* /*block*/, std::size_t /*bytes*/) {}

Pages::Pages(std::size_t bytes, Paging /*paging*/) {
  constexpr std::size_t cache_line = 64;
  if (bytes == 0) return;
  std::size_t space = mapped_bytes_ = bytes + cache_line;
  data_ = mapping_ = std::calloc(mapped_bytes_, 1);
  if (mapping_ == nullptr) throw std::bad_alloc();
  std::align(cache_line, bytes, data_, space);
}

Pages::~Pages() { std::free(mapping_); }

}  // namespace fewest::platform
