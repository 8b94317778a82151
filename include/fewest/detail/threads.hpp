#pragma once

#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace fewest::detail {

// Runs `work` on up to `threads` threads, this one included, and rethrows the first exception.
// There are fewer if the system refuses more, so the threads must share out the work themselves.
// It uses std::thread, because libc++ 19 has std::jthread only as an experiment.
void on_threads(std::size_t threads, const auto& work) {
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const auto guarded = [&] {
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(failure_mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < threads) helpers.emplace_back(guarded);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): those that started do it all.
  }
  guarded();
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace fewest::detail
