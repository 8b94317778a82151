// Holds one call to its Options: counts nodes and bytes, watches the clock and reports progress.
//
// A budget is never thrown. Each function that can run into one returns false, and the meter
// remembers why it stopped. The caller then returns whatever it has, and run() puts that reason in
// the answer's status.
//
// The clock is read at intervals that double while nodes are quick and shrink when they are slow,
// or when the deadline is near. So a budget costs one comparison a node and is still met promptly.
#pragma once

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <optional>
#include <vector>

#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::detail {

inline constexpr double progress_interval = 0.1;  // In seconds, as Options::progress promises.

inline const Options& no_budgets() {
  static const Options options;
  return options;
}

// A container that has the meter as its memory resource is counted by it. Its owner must ask
// affords() or make_room() before the container grows.
class Meter final : public std::pmr::memory_resource {
 public:
  explicit Meter(const Options& options = no_budgets()) : options_(&options) {}

  Stats stats;
  Progress progress;  // The search fills in what it knows; the meter adds the time and nodes.

  // Counts one expansion, or returns false if the search must stop.
  [[nodiscard]] bool expand() {
    if (stats.expanded >= next_check_ && !check_budgets()) [[unlikely]]
      return false;
    ++stats.expanded;
    return true;
  }

  // The same for a batch of expansions that has been done.
  [[nodiscard]] bool spend(std::uint64_t nodes) {
    stats.expanded += nodes;
    return stats.expanded < next_check_ || check_budgets();
  }

  // For work that has no nodes: false once the time is up or the call is cancelled.
  [[nodiscard]] bool alive() {
    look_for_a_cancel();
    if (std::isfinite(options_->max_time) || options_->progress) read_clock();
    return !stopped_;
  }

  // The first reason stands.
  void stop(Status why) {
    if (!stopped_) stopped_ = why;
    next_check_ = 0;
  }

  // Holds the rest of the call to other options. The next node is allowed whatever the time, so that
  // a job gets on in the shortest of turns.
  void obey(const Options& options) {
    options_ = &options;
    interval_ = 1;
    next_check_ = stopped_ ? 0 : std::min(stats.expanded + 1, options.max_nodes);
  }

  [[nodiscard]] std::size_t held() const { return held_; }
  [[nodiscard]] std::optional<Status> stopped() const { return stopped_; }
  [[nodiscard]] const Options& options() const { return *options_; }
  [[nodiscard]] double elapsed() const { return std::chrono::duration<double>(Clock::now() - began_).count(); }

  // The bytes left in the memory budget. Work that is optional compares with this, and so does not stop the call.
  [[nodiscard]] std::size_t room() const { return options_->max_memory - std::min(held_, options_->max_memory); }

  // Whether this many more bytes fit in the budget. If they do not, the meter stops.
  [[nodiscard]] bool affords(std::uint64_t bytes) {
    if (bytes <= room()) [[likely]]
      return true;
    stop(Status::memory_limit);
    return false;
  }

  // Counts memory that is held elsewhere, if affords() allows it.
  [[nodiscard]] bool charge(std::uint64_t bytes) {
    if (!affords(bytes)) return false;
    count(static_cast<std::size_t>(bytes));
    return true;
  }

  // The same for memory that has been given back already.
  void charge_briefly(std::size_t bytes) {
    if (charge(bytes)) release(bytes);
  }

  void release(std::size_t bytes) {
    assert(bytes <= held_);
    held_ -= bytes;
  }

  // Lets a vector take `more` elements without growing, if affords() allows it.
  template <class T>
  [[nodiscard]] bool make_room(std::pmr::vector<T>& items, std::size_t more = 1) {
    return items.capacity() - items.size() >= more || grow(items, more);
  }

  // Runs `search`, which fills in `answer`, then adds the statistics and any reason for stopping.
  template <class Answer>
  void run(Answer& answer, auto search) {
    try {
      search();
    } catch (const std::bad_alloc&) {  // The system ran out before the budget did.
      stop(Status::memory_limit);
    }
    if (stopped_ && !answer) answer.status = *stopped_;
    stats.seconds = std::max(0.0, elapsed() - stats.setup_seconds);
    answer.stats = stats;
  }

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr std::uint64_t longest_interval = 1024;  // In nodes. Reading the clock is then under 1% of the time.
  static constexpr double slow_interval = 0.01;            // In seconds. After one this long, the next is shorter.

  void look_for_a_cancel() {
    if (options_->cancel != nullptr && options_->cancel->load(std::memory_order_relaxed)) stop(Status::cancelled);
  }

  [[gnu::noinline]] bool check_budgets() {
    if (stats.expanded >= options_->max_nodes) {
      look_for_a_cancel();  // It ends a job, which the other reason would only pause.
      stop(Status::node_limit);
    }
    interval_ = std::min(interval_ * 2, longest_interval);
    const double last_read = last_read_;
    if (!alive()) return false;
    if (std::isfinite(options_->max_time)) approach_deadline(last_read_ - last_read);
    checked_at_ = stats.expanded;
    next_check_ = std::min(stats.expanded + interval_, options_->max_nodes);
    return true;
  }

  // At the pace of the last interval, the next takes at most a small share of the time that is left.
  void approach_deadline(double seconds_of_last_interval) {
    constexpr double share = 1.0 / 8;  // The next nodes may be several times slower than the last.
    const double nodes_in_time = (options_->max_time - last_read_) * share *
                                 static_cast<double>(stats.expanded - checked_at_) / seconds_of_last_interval;
    if (nodes_in_time < static_cast<double>(interval_)) interval_ = 1 + static_cast<std::uint64_t>(nodes_in_time);
  }

  void read_clock() {
    const double now = elapsed();
    if (now - last_read_ > slow_interval) interval_ = std::max<std::uint64_t>(interval_ / 4, 1);
    last_read_ = now;
    if (now >= options_->max_time) stop(Status::time_limit);
    if (!options_->progress || now - progress.seconds < progress_interval) return;
    progress.seconds = now;
    progress.expanded = stats.expanded;
    options_->progress(progress);
  }

  // The old elements and the new block are held at once while they are moved.
  template <class T>
  [[gnu::noinline]] bool grow(std::pmr::vector<T>& items, std::size_t more) {
    const std::uint64_t capacity = std::uint64_t{items.size()} + std::max(items.size(), more);
    if (capacity > items.max_size()) stop(Status::memory_limit);
    if (capacity > items.max_size() || !affords(capacity * sizeof(T))) return false;
    items.reserve(static_cast<std::size_t>(capacity));
    return true;
  }

  void count(std::size_t bytes) {
    held_ += bytes;
    stats.peak_bytes = std::max(stats.peak_bytes, held_);
  }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    void* const memory = std::pmr::new_delete_resource()->allocate(bytes, alignment);
    if (bytes > room()) stop(Status::memory_limit);  // An estimate given to affords() was too low.
    count(bytes);
    return memory;
  }

  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    release(bytes);
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  const Options* options_;
  Clock::time_point began_ = Clock::now();
  std::optional<Status> stopped_;
  std::uint64_t next_check_ = 0;  // The budgets are checked when this many nodes have been expanded.
  std::uint64_t checked_at_ = 0;  // The same, for the last check.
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
