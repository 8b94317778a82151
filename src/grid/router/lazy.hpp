// A value that the first query to need it builds, and that queries on every thread then share.
//
// It is published through an atomic pointer, so reading it takes no lock. It is changed or dropped
// only by an edit of the map, which overlaps no query.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "grid/bit_grid.hpp"
#include "support/setup.hpp"

namespace fewest::grid {

template <class T>
class Lazy {
 public:
  [[nodiscard]] const T* get() const { return ready_.load(std::memory_order_acquire); }

  // The value, made by `build()` if there is none yet. That returns an optional, and its time counts
  // as set-up. Null if it gave nothing, or if the meter stopped while another thread was building.
  const T* get_or_build(Meter& meter, auto build) {
    if (const T* known = get()) return known;
    const support::SetupTimer setup(meter);
    std::unique_lock lock(building_, std::defer_lock);
    while (!lock.try_lock()) {
      if (!meter.alive()) return nullptr;
      std::this_thread::sleep_for(waiting_interval);
    }
    if (value_) return value_.get();
    std::optional<T> built = build();
    if (!built) return nullptr;
    value_ = std::make_unique<T>(*std::move(built));
    ready_.store(value_.get(), std::memory_order_release);
    return value_.get();
  }

  // For edits.
  [[nodiscard]] T* editable() { return value_.get(); }
  std::unique_ptr<T> drop() {
    ready_.store(nullptr, std::memory_order_relaxed);
    return std::move(value_);
  }

 private:
  static constexpr std::chrono::microseconds waiting_interval{50};  // Between two looks at the lock and the budgets.

  std::mutex building_;
  std::unique_ptr<T> value_;
  std::atomic<const T*> ready_ = nullptr;
};

}  // namespace fewest::grid
