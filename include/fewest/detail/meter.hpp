// Holds one call to its Options: counts nodes and bytes, watches the clock and reports progress.
//
// The clock is read at intervals that double up to 1,024 nodes and shrink again when nodes are
// slow, so a budget costs one comparison a node and is still met promptly. Containers that take
// the meter as their memory resource throw std::bad_alloc at the memory budget.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <optional>

#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::detail {

class Meter final : public std::pmr::memory_resource {
 public:
  explicit Meter(const Options& options) : options_(&options) {}

  Stats stats;
  Progress progress;  // The search fills in what it knows; the meter adds the time and nodes.

  // Counts one expansion, or returns false if the search must stop.
  [[nodiscard]] bool expand() {
    if (stats.expanded >= next_look_ && !look()) [[unlikely]]
      return false;
    ++stats.expanded;
    return true;
  }

  // The same for a batch of expansions that has been done.
  [[nodiscard]] bool spend(std::uint64_t nodes) {
    stats.expanded += nodes;
    return stats.expanded < next_look_ || look();
  }

  // For work that has no nodes: false once the time is up or the call is cancelled.
  [[nodiscard]] bool alive() {
    if (options_->cancel != nullptr && options_->cancel->load(std::memory_order_relaxed)) stop(Status::cancelled);
    if (std::isfinite(options_->max_time) || options_->progress) read_clock();
    return !stopped_;
  }

  void stop(Status why) {
    if (!stopped_) stopped_ = why;
    next_look_ = 0;
  }

  [[nodiscard]] std::optional<Status> stopped() const { return stopped_; }
  [[nodiscard]] const Options& options() const { return *options_; }
  [[nodiscard]] double elapsed() const { return std::chrono::duration<double>(Clock::now() - began_).count(); }

  // Counts memory that is held elsewhere; throws std::bad_alloc past the budget.
  void hold(std::size_t bytes) {
    if (bytes > room()) throw std::bad_alloc();
    held_ += bytes;
    stats.peak_bytes = std::max(stats.peak_bytes, held_);
  }
  void release(std::size_t bytes) { held_ -= bytes; }
  [[nodiscard]] std::size_t room() const { return options_->max_memory - held_; }

  // Runs `search`, which fills in `answer`, then adds the statistics and any reason for stopping.
  template <class Answer>
  void run(Answer& answer, auto search) {
    try {
      search();
    } catch (const std::bad_alloc&) {
      stop(Status::memory_limit);
    }
    if (stopped_ && !answer) answer.status = *stopped_;
    stats.seconds = std::max(0.0, elapsed() - stats.setup_seconds);
    answer.stats = stats;
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[gnu::noinline]] bool look() {
    if (stats.expanded >= options_->max_nodes) stop(Status::node_limit);
    interval_ = std::min<std::uint64_t>(interval_ * 2, 1024);
    if (!alive()) return false;
    next_look_ = std::min(stats.expanded + interval_, options_->max_nodes);
    return true;
  }

  void read_clock() {
    const double now = elapsed();
    if (now - last_read_ > 0.01) interval_ = std::max<std::uint64_t>(interval_ / 4, 1);
    last_read_ = now;
    if (now >= options_->max_time) stop(Status::time_limit);
    if (!options_->progress || now - progress.seconds < 0.1) return;
    progress.seconds = now;
    progress.expanded = stats.expanded;
    options_->progress(progress);
  }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    hold(bytes);
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }

  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    release(bytes);
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  const Options* options_;
  Clock::time_point began_ = Clock::now();
  std::optional<Status> stopped_;
  std::uint64_t next_look_ = 0;
  std::uint64_t interval_ = 1;
  double last_read_ = 0;
  std::size_t held_ = 0;
};

// Runs `search(meter)` under the options, and returns its answer with the statistics.
auto metered(const Options& options, auto search) {
  Meter meter(options);
  decltype(search(meter)) answer;
  meter.run(answer, [&] { answer = search(meter); });
  return answer;
}

}  // namespace fewest::detail
