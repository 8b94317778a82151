// Numbers for corners, in the order in which they are met: a hash table with linear probing, at most half full.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "grid/any_angle/corner.hpp"
#include "support/bits.hpp"

namespace fewest::grid {

class CornerNumbers {
 public:
  // A corner that is new gets the number size().
  std::uint32_t add(Corner corner) {
    if (2 * std::size_t{size_} >= slots_.size()) grow();
    Slot& slot = slots_[slot_for(corner)];
    if (slot.number == vacant) slot = {corner, size_++};
    return slot.number;
  }

  [[nodiscard]] std::optional<std::uint32_t> find(Corner corner) const {
    const std::uint32_t number = size_ > 0 ? slots_[slot_for(corner)].number : vacant;
    return number != vacant ? std::optional(number) : std::nullopt;
  }

  // For a corner that has been added.
  [[nodiscard]] std::uint32_t operator[](Corner corner) const {
    assert(find(corner));
    return slots_[slot_for(corner)].number;
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  struct Slot {
    Corner corner;
    std::uint32_t number = vacant;
  };

  [[nodiscard]] std::size_t slot_for(Corner corner) const {
    const std::uint64_t bits = corner.bits();
    auto slot = static_cast<std::size_t>((bits ^ bits >> 21) * support::fibonacci_multiplier >> shift_);
    while (slots_[slot].number != vacant && slots_[slot].corner != corner) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::size_t{1} << (65 - shift_)));
    --shift_;
    for (const Slot& slot : old)
      if (slot.number != vacant) slots_[slot_for(slot.corner)] = slot;
  }

  std::vector<Slot> slots_;
  int shift_ = 59;  // 64 less the bits of a slot's index. The first table has 64 slots.
  std::uint32_t size_ = 0;
};

}  // namespace fewest::grid
