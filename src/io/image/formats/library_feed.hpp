// Hands a Source's bytes to a C library, from a callback that no exception may leave.
//
// If the budget stops the reading, or a progress callback throws, the feed keeps the exception and
// reports a failure. The library then gives up in its own way, and its caller calls rethrow_if_stopped().
#pragma once

#include <cstddef>
#include <exception>
#include <string_view>

#include "io/map_reader.hpp"

namespace fewest::io {

class LibraryFeed {
 public:
  explicit LibraryFeed(const Source& source) : source_(source), rest_(source.bytes()) {}

  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

  // Copies up to `wanted` bytes, and returns how many. It is fewer only at the end, or if reading must stop.
  std::size_t read(void* into, std::size_t wanted) noexcept {
    const std::size_t count = rest_.copy(static_cast<char*>(into), wanted);
    rest_.remove_prefix(count);
    return passed(count) ? count : 0;
  }

  // For a library that reads the bytes where they lie. It is false if reading must stop.
  bool passed(std::size_t count) noexcept {
    try {
      if (!interruption_) source_.passed(count);
    } catch (...) {
      interruption_ = std::current_exception();
    }
    return !interruption_;
  }

  void rethrow_if_stopped() const {
    if (interruption_) std::rethrow_exception(interruption_);
  }

 private:
  const Source& source_;
  std::string_view rest_;
  std::exception_ptr interruption_;
};

}  // namespace fewest::io
