// Long work that can be put down and taken up again: a coroutine that yields the work of each step.
#pragma once

#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <utility>

#include "grid/work.hpp"

namespace fewest::grid {

// A step should be about this long: short beside a game's frame, and long beside the cost of yielding.
inline constexpr Work work_of_a_step = 50'000;

class Stepwise {
 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language names it.
    // `co_yield work` ends the step only once enough has added up, so a loop may yield in every turn.
    struct Pause : std::suspend_always {
      bool is_due;
      [[nodiscard]] bool await_ready() const noexcept { return !is_due; }
    };

    Work work = 0;
    std::exception_ptr failure;

    Stepwise get_return_object() { return Stepwise(Handle::from_promise(*this)); }
    static std::suspend_always initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    Pause yield_value(Work more) { return {{}, (work += more) >= work_of_a_step}; }
    static void return_void() {}
    void unhandled_exception() { failure = std::current_exception(); }
  };

  Stepwise(Stepwise&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Stepwise& operator=(Stepwise&&) = delete;
  ~Stepwise() {
    if (handle_) handle_.destroy();
  }

  [[nodiscard]] bool is_done() const { return handle_.done(); }

  // Does the next step, and returns its work.
  Work step() {
    handle_.resume();
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return std::exchange(handle_.promise().work, 0);
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Stepwise(Handle handle) : handle_(handle) {}

  Handle handle_;
};

// The memory that such work may hold. It outlasts any one call's meter.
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
