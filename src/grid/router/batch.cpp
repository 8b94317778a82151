// Each thread takes the next query, and leaves its route in a ring. Whichever thread finds the next
// route in order waiting there delivers it, while the others go on searching.
#include "grid/router/batch.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include <fewest/detail/meter.hpp>
#include <fewest/grid/any_angle.hpp>

#include "platform/threads.hpp"

namespace fewest::grid {
namespace {

template <class Answer>
class BatchRun {
 public:
  BatchRun(const Batch<Answer>& batch, const Options& options)
      : batch_(batch), options_(options), ring_(std::min(batch.queries, waiting_routes_per_thread * batch.threads)) {}

  void run() {
    platform::on_threads(batch_.threads, [this] { work(); });
  }

 private:
  using Clock = std::chrono::steady_clock;

  // How far the threads may run ahead of a slow query or a slow receiver. It bounds the routes held.
  static constexpr std::size_t waiting_routes_per_thread = 256;
  void work() {
    const unsigned thread = threads_started_++;
    Options options = options_;
    if (options_.progress) {
      options.progress = [this](const Progress& progress) {
        const std::scoped_lock lock(callbacks_);
        report(progress);
      };
    }
    try {
      while (const auto query = take(options)) finish(*query, batch_.answer(thread, *query, options));
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      has_failed_ = true;
      has_room_.notify_all();
      throw;
    }
  }

  [[nodiscard]] bool may_take() const {
    if (taken_ == stage_end_) return answered_ == taken_ && !is_pausing_;
    return taken_ - delivered_ < ring_.size();
  }

  std::optional<std::size_t> take(const Options& options) {
    std::unique_lock lock(mutex_);
    for (;;) {
      has_room_.wait(lock, [&] { return has_failed_ || taken_ == batch_.queries || may_take(); });
      const bool is_cancelled = options_.cancel != nullptr && options_.cancel->load(std::memory_order_relaxed);
      if (has_failed_ || is_cancelled || taken_ == batch_.queries) return std::nullopt;
      if (taken_ < stage_end_) return taken_++;

      is_pausing_ = true;
      const std::size_t next = taken_;
      lock.unlock();
      const Stats spent = batch_.pause(next, options);
      lock.lock();
      (next == 0 ? first_setup_ : shared_setup_) +=
          spent.setup_seconds / static_cast<double>(next == 0 ? 1 : batch_.queries - next);
      prepared_bytes_ = spent.peak_bytes;
      is_pausing_ = false;
      stage_end_ = end_of_stage(next);
      has_room_.notify_all();
    }
  }

  void finish(std::size_t query, Answer route) {
    std::unique_lock lock(mutex_);
    route.stats.setup_seconds += query == 0 ? first_setup_ : shared_setup_;
    route.stats.peak_bytes = std::max(route.stats.peak_bytes, std::exchange(prepared_bytes_, 0));
    assert(!ring_[query % ring_.size()]);
    ring_[query % ring_.size()] = std::move(route);
    if (++answered_ == stage_end_) has_room_.notify_all();
    // A route's place is emptied before it is delivered, and delivered_ moves on only afterwards. So
    // while one thread delivers, no other finds the next route waiting.
    while (!has_failed_ && ring_[delivered_ % ring_.size()]) {
      const std::size_t next = delivered_;
      Answer ready = *std::exchange(ring_[next % ring_.size()], std::nullopt);
      lock.unlock();
      deliver(next, std::move(ready));
      lock.lock();
      ++delivered_;
      has_room_.notify_all();
    }
  }

  void deliver(std::size_t query, Answer&& route) {
    const std::scoped_lock lock(callbacks_);
    expanded_ += route.stats.expanded;
    fraction_ = static_cast<double>(query + 1) / static_cast<double>(batch_.queries);
    batch_.deliver(query, std::move(route));
    if (options_.progress) report({});
  }

  // Reports the whole batch's progress, in the phase that one query is in.
  void report(const Progress& query) {
    const double seconds = std::chrono::duration<double>(Clock::now() - began_).count();
    if (seconds - reported_at_ < fewest::detail::progress_interval) return;
    reported_at_ = seconds;
    options_.progress({.phase = query.phase,
                       .expanded = expanded_ + query.expanded,
                       .seconds = seconds,
                       .fraction = query.fraction.value_or(fraction_)});
  }

  const Batch<Answer>& batch_;
  const Options& options_;
  std::atomic<unsigned> threads_started_ = 0;

  std::mutex mutex_;  // For the ring and its counts.
  std::condition_variable has_room_;
  std::vector<std::optional<Answer>> ring_;
  std::size_t taken_ = 0;
  std::size_t answered_ = 0;
  std::size_t delivered_ = 0;
  std::size_t stage_end_ = 0;
  bool is_pausing_ = false;
  double first_setup_ = 0;
  double shared_setup_ = 0;  // Each route's part.
  std::size_t prepared_bytes_ = 0;
  bool has_failed_ = false;

  std::mutex callbacks_;  // For the caller's two functions, and the progress.
  Clock::time_point began_ = Clock::now();
  double reported_at_ = 0;
  double fraction_ = 0;
  std::uint64_t expanded_ = 0;
};

}  // namespace

template <class Answer>
void run_batch(const Batch<Answer>& batch, const Options& options) {
  assert(batch.threads > 0);
  if (batch.queries == 0) return;
  BatchRun<Answer>(batch, options).run();
}

template void run_batch(const Batch<Route>&, const Options&);
template void run_batch(const Batch<AnyAngleRoute>&, const Options&);

}  // namespace fewest::grid
