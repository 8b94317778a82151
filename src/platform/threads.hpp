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

}  // namespace fewest::platform
