#include "platform/threads.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <thread>
#include <vector>

#include <fewest/detail/threads.hpp>

namespace fewest::platform {
namespace {

// Each thread has a share of a round's tasks, and takes from the others' only when its own are done. So
// it tends to meet the same data in every round, and threads seldom touch the same counter.
class Rounds {
 public:
  Rounds(std::size_t threads, const std::function<void(std::size_t)>& work) : work_(work), shares_(threads) {}

  // Returns when all the round's tasks are done.
  void lead(std::size_t tasks) {
    left_.store(tasks, std::memory_order_relaxed);
    for (std::size_t share = 0; share < shares_.size(); ++share) {
      const std::uint64_t first = std::uint64_t{share} * tasks / shares_.size();
      const std::uint64_t last = (std::uint64_t{share} + 1) * tasks / shares_.size();
      shares_[share].range.store((last << half) | first, std::memory_order_release);
    }
    take_tasks(0);
    while (left_.load(std::memory_order_acquire) != 0) std::this_thread::yield();
  }

  void help() {
    const std::size_t own = ++helpers_;
    while (!is_over_.load(std::memory_order_relaxed))
      if (!take_tasks(own)) std::this_thread::yield();
  }

  void end() { is_over_ = true; }

 private:
  static constexpr int half = 32;

  struct alignas(64) Share {
    std::atomic<std::uint64_t> range = 0;  // The next task in the low half, and the end in the high one.
  };

  // False if there were none.
  bool take_tasks(std::size_t own) {
    std::size_t done = 0;
    for (std::size_t other = 0; other < shares_.size(); ++other) {
      std::atomic<std::uint64_t>& range = shares_[(own + other) % shares_.size()].range;
      for (std::uint64_t seen = range.load(); static_cast<std::uint32_t>(seen) < seen >> half;) {
        if (!range.compare_exchange_weak(seen, seen + 1)) continue;
        work_(static_cast<std::uint32_t>(seen++));
        ++done;
      }
    }
    if (done > 0) left_.fetch_sub(done, std::memory_order_release);
    return done > 0;
  }

  const std::function<void(std::size_t)>& work_;
  std::vector<Share> shares_;
  std::atomic<std::size_t> helpers_ = 0, left_ = 0;
  std::atomic<bool> is_over_ = false;
};

}  // namespace

void on_threads(unsigned threads, const std::function<void()>& work) { detail::on_threads(threads, work); }

bool parallel_for(unsigned threads, std::size_t count, std::size_t piece,
                  const std::function<bool(std::size_t, std::size_t)>& work) {
  assert(piece > 0);
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> going = true;
  const std::size_t pieces = (count + piece - 1) / piece;
  on_threads(static_cast<unsigned>(std::min<std::size_t>(threads, pieces)), [&] {
    for (std::size_t begin = next.fetch_add(piece); begin < count && going; begin = next.fetch_add(piece))
      if (!work(begin, std::min(begin + piece, count))) going = false;
  });
  return going;
}

void in_rounds(unsigned threads, std::size_t least_tasks_per_thread, const std::function<std::size_t()>& next_round,
               const std::function<void(std::size_t)>& work) {
  std::size_t tasks = next_round();
  const auto threads_for_round = [&] { return std::clamp<std::size_t>(tasks / least_tasks_per_thread, 1, threads); };
  while (tasks > 0 && threads_for_round() == 1) {
    for (std::size_t task = 0; task < tasks; ++task) work(task);
    tasks = next_round();
  }
  while (tasks > 0) {
    // The threads are started afresh only when twice as many, or all, have become worth while.
    const std::size_t crew = threads_for_round();
    const auto is_crew_enough = [&] {
      return crew == threads || threads_for_round() < std::min<std::size_t>(2 * crew, threads);
    };
    Rounds rounds(crew, work);
    const std::thread::id leader = std::this_thread::get_id();
    on_threads(static_cast<unsigned>(crew), [&] {
      if (std::this_thread::get_id() != leader) return rounds.help();
      try {
        for (; tasks > 0 && is_crew_enough(); tasks = next_round()) rounds.lead(tasks);
      } catch (...) {
        rounds.end();
        throw;
      }
      rounds.end();
    });
  }
}

}  // namespace fewest::platform
