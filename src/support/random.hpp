#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>

namespace fewest::support {

// Seeded random numbers that are the same with every standard library, as its distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  // Uniform in [0, count).
  template <class Integer>
  Integer below(Integer count) {
    const auto range = static_cast<std::uint64_t>(count);
    const std::uint64_t uneven = (0 - range) % range;  // 2^64 mod range: so many draws would favour low numbers.
    std::uint64_t drawn = engine_();
    while (drawn < uneven) drawn = engine_();
    return static_cast<Integer>(drawn % range);
  }

  // The top 53 bits of a draw make a uniform double in [0, 1).
  bool chance(double probability) { return static_cast<double>(engine_() >> 11) * 0x1p-53 < probability; }

  void shuffle(auto& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace fewest::support
