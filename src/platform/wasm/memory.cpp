// WebAssembly's memory is one array that only grows. It has no pages to map, so every block comes from the allocator.
#include "platform/memory.hpp"

#include <emscripten/heap.h>

#include <cstdlib>
#include <memory>

namespace fewest::platform {

// Half of what the array may grow to, because nothing says what the device has, and freed blocks leave holes.
std::size_t available_memory() { return emscripten_get_heap_max() / 2; }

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
