#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>

namespace fewest {

/// How far a call has come.
struct Progress {
  std::string_view phase = "searching";  ///< Words for a person; valid during the callback.
  std::uint64_t expanded = 0;
  double seconds = 0;                ///< Since the call began.
  double lower_bound = 0;            ///< No answer costs less.
  std::optional<double> best{};      ///< The cost of the best answer so far.
  std::optional<double> fraction{};  ///< An estimate of how much of this phase or bound is done.
};

/// Budgets and controls for one call.
struct Options {
  double max_time = std::numeric_limits<double>::infinity();            ///< Seconds, building tables included.
  std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max();  ///< States expanded.
  /// Bytes that the search holds. Memory that a state owns through a pointer is not counted.
  std::size_t max_memory = std::numeric_limits<std::size_t>::max();
  /// 0 is the default: one thread in the generic engine, every core for puzzles, batches, fields and indexes.
  unsigned threads = 0;
  const std::atomic<bool>* cancel = nullptr;  ///< Set it from any thread to stop the call.
  /// Called about ten times a second, by one thread at a time.
  std::function<void(const Progress&)> progress{};
};

}  // namespace fewest
