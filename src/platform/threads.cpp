#include "platform/threads.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <thread>

#include <fewest/detail/threads.hpp>

namespace fewest::platform {
namespace {

// Tasks are numbered on through all the rounds, so a thread that is late cannot take one twice.
class Rounds {
 public:
  explicit Rounds(const std::function<void(std::size_t)>& work) : work_(work) {}

  // Returns when all the round's tasks are done.
  void lead(std::size_t tasks) {
    first_ = end_.load(std::memory_order_relaxed);
    end_.store(first_ + tasks, std::memory_order_release);
    while (take_task()) {
    }
    while (done_.load(std::memory_order_acquire) != first_ + tasks) std::this_thread::yield();
  }

  void help() {
    while (!is_over_.load(std::memory_order_relaxed))
      if (!take_task()) std::this_thread::yield();
  }

  void end() { is_over_ = true; }

 private:
  bool take_task() {
    std::uint64_t task = taken_.load(std::memory_order_relaxed);
    do {
      if (task >= end_.load(std::memory_order_acquire)) return false;
    } while (!taken_.compare_exchange_weak(task, task + 1, std::memory_order_relaxed));
    work_(static_cast<std::size_t>(task - first_));
    done_.fetch_add(1, std::memory_order_release);
    return true;
  }

  const std::function<void(std::size_t)>& work_;
  std::uint64_t first_ = 0;
  std::atomic<std::uint64_t> end_ = 0, taken_ = 0, done_ = 0;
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
    Rounds rounds(work);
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
