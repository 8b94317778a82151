// Long work that can be put down and taken up again: a coroutine that yields the work of each step.
#pragma once

#include <coroutine>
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

}  // namespace fewest::grid
