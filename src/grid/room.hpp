// The limits on building an index, which outlast any one call's meter.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// A builder may take so much work and memory for each of these. A small map is allowed as much as one of 256x256.
inline std::uint64_t cells_allowed_for(const Layout& map) { return std::max<std::uint64_t>(map.cells(), 256 * 256); }

// The memory that a builder may hold.
class Room {
 public:
  explicit Room(std::size_t bytes) : bytes_(bytes) {}

  [[nodiscard]] bool take(std::uint64_t bytes) {
    was_short_ = was_short_ || bytes > left();
    if (bytes > left()) return false;
    held_ += static_cast<std::size_t>(bytes);
    peak_ = held_ > peak_ ? held_ : peak_;
    return true;
  }
  void give_back(std::size_t bytes) { held_ -= bytes; }

  [[nodiscard]] std::size_t size() const { return bytes_; }
  [[nodiscard]] std::size_t left() const { return bytes_ - held_; }
  [[nodiscard]] std::size_t held() const { return held_; }
  [[nodiscard]] std::size_t peak() const { return peak_; }

  // Whether more room might have given a better result: it refused something, or was mostly used.
  [[nodiscard]] bool was_short() const { return was_short_ || peak_ > bytes_ / 2; }

 private:
  std::size_t bytes_;
  std::size_t held_ = 0;
  std::size_t peak_ = 0;
  bool was_short_ = false;
};

}  // namespace fewest::grid
