#include "platform/memory.hpp"

#include <algorithm>

#include "platform/windows/api.hpp"

namespace fewest::platform {

// The least of the free memory, what may still be committed, and the free address space.
std::size_t available_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  if (GlobalMemoryStatusEx(&status) == 0) return std::numeric_limits<std::size_t>::max();
  return static_cast<std::size_t>(std::min({status.ullAvailPhys, status.ullAvailPageFile, status.ullAvailVirtual}));
}

void keep_freed_pages() {}
void prefer_huge_pages(void* /*block*/, std::size_t /*bytes*/) {}

// A committed page takes memory only once it is touched. Large pages need a privilege that few users have.
Pages::Pages(std::size_t bytes, Paging /*paging*/) : mapped_bytes_(bytes) {
  if (bytes == 0) return;
  data_ = mapping_ = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (mapping_ == nullptr) throw std::bad_alloc();
}

Pages::~Pages() {
  if (mapping_ != nullptr) VirtualFree(mapping_, 0, MEM_RELEASE);
}

}  // namespace fewest::platform
