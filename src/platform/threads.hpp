#pragma once

#include <cstddef>
#include <functional>

#include <fewest/search/options.hpp>

#include "platform/cpu.hpp"

namespace fewest::platform {

inline unsigned thread_count(const Options& options) {
  return options.threads > 0 ? options.threads : available_cores();
}

// Runs `work` on up to `threads` threads, this one included, and rethrows the first exception.
// There are fewer if the system refuses more, so the threads must share out the work themselves.
void on_threads(unsigned threads, const std::function<void()>& work);

// Calls `work(begin, end)` on pieces of [0, count) until all are done or one returns false.
bool parallel_for(unsigned threads, std::size_t count, std::size_t piece,
                  const std::function<bool(std::size_t, std::size_t)>& work);

// Work in rounds that are too short to start threads for. `next_round()` runs alone, on this thread, and returns
// the number of tasks in the next round: 0 to end. `work(task)` is then called for each, and must not throw.
// More threads join in once a round has `least_tasks_per_thread` for each of them.
void in_rounds(unsigned threads, std::size_t least_tasks_per_thread, const std::function<std::size_t()>& next_round,
               const std::function<void(std::size_t)>& work);

}  // namespace fewest::platform
