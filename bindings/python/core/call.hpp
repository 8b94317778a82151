// Runs one long call of the library for Python: within its budgets, without the GIL, and until Ctrl-C.
//
// Python code runs only on the thread that made the call. If it raises an exception, the library's call is cancelled,
// and the exception is thrown once that has returned.
#pragma once

#include <nanobind/stl/tuple.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include <fewest/search/options.hpp>

#include "core/interpreter.hpp"

namespace fewest::python {

// Limits in fewest/_budgets.py: max_time, max_nodes, max_memory, threads, a function that opens a reporter, and either
// False or a function that says whether to cancel.
using Limits = std::tuple<double, std::uint64_t, std::size_t, unsigned, nb::handle, nb::handle>;

enum class Work : std::uint8_t {
  // The library reports progress on the calling thread, and signals are handled then. It adds 0.1 microseconds.
  plain,
  // The library may report on any of its threads. The work gets a thread of its own, while the caller watches over it.
  threaded,
  // The work itself calls Python, so it keeps the GIL.
  interpreted,
};

// For work that uses Options::threads.
inline Work work_for(const Limits& limits) { return std::get<3>(limits) == 1 ? Work::plain : Work::threaded; }

void run_call(const Limits& limits, Work kind, const std::function<void(const Options&)>& work);

// Gives what `work(options)` returns.
auto run(const Limits& limits, Work kind, auto work) {
  std::optional<std::invoke_result_t<decltype(work), const Options&>> answer;
  run_call(limits, kind, [&](const Options& options) { answer.emplace(work(options)); });
  return *std::move(answer);
}

// For a pass over some cells, which has no budgets. A short one keeps the GIL, which can take 5 ms to get back.
auto run_over(std::size_t cells, auto pass) {
  constexpr std::size_t few_cells = 4096;
  std::optional<WithoutGil> others_run;
  if (cells > few_cells) others_run.emplace();
  return pass();
}

}  // namespace fewest::python
