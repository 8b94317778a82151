// Large blocks of memory, straight from the operating system.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace fewest::platform {

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

// Bytes that this process can still use: the least of what the machine, its container and its
// resource limits leave.
std::size_t available_memory();

// Asks the allocator to keep freed blocks of many megabytes for the next request, where it would
// otherwise hand their pages back to the system and fault them in again.
void keep_freed_pages();

// Asks for huge pages within a block from the allocator that is about to be filled. They are quicker to fault in.
void prefer_huge_pages(void* block, std::size_t bytes);

enum class Paging : std::uint8_t {
  sparse,  // Only the small pages that are touched take memory.
  huge,    // All of it will be used, at random: huge pages spare the address translations.
};

// Zero-filled bytes, aligned to a cache line at least. Throws std::bad_alloc if the system refuses them.
class Pages {
 public:
  Pages() = default;
  Pages(std::size_t bytes, Paging paging);
  Pages(Pages&& other) noexcept { swap(other); }
  Pages& operator=(Pages&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Pages();

  [[nodiscard]] void* data() const { return data_; }

 private:
  void swap(Pages& other) noexcept {
    std::swap(mapping_, other.mapping_);
    std::swap(mapped_bytes_, other.mapped_bytes_);
    std::swap(data_, other.data_);
  }

  void* mapping_ = nullptr;
  std::size_t mapped_bytes_ = 0;
  void* data_ = nullptr;
};

// An array whose elements start as all zero bytes, and cost nothing until they are touched.
template <class T>
  requires std::is_trivially_copyable_v<T>
class ZeroArray {
 public:
  ZeroArray() = default;
  explicit ZeroArray(std::uint64_t size, Paging paging = Paging::sparse)
      : pages_(bytes_for(size), paging), size_(static_cast<std::size_t>(size)) {}

  [[nodiscard]] T* data() { return static_cast<T*>(pages_.data()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.data()); }
  T& operator[](std::size_t i) {
    assert(i < size_);
    return data()[i];
  }
  const T& operator[](std::size_t i) const {
    assert(i < size_);
    return data()[i];
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::span<std::byte> bytes() { return std::as_writable_bytes(std::span(data(), size_)); }
  [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(data(), size_)); }

 private:
  // In 32-bit code the product could wrap.
  static std::size_t bytes_for(std::uint64_t size) {
    if (size > std::numeric_limits<std::ptrdiff_t>::max() / sizeof(T)) throw std::bad_alloc();
    return static_cast<std::size_t>(size) * sizeof(T);
  }

  Pages pages_;
  std::size_t size_ = 0;
};

}  // namespace fewest::platform
