// The budgets of the command line as Options, with Ctrl-C and the progress line.
#pragma once

#include <limits>
#include <string>

#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

#include "cli/arguments/arguments.hpp"
#include "cli/terminal/console.hpp"

namespace fewest::cli {

// While a Task lives, Ctrl-C cancels the work that has its options. At any other time, and the second time, Ctrl-C ends
// the process at once.
class Task {
 public:
  // --max-time is chosen with a search in mind, and may be a millisecond or nothing. So the reading or the writing of
  // each file has that time to itself, but never less than this.
  static constexpr double least_seconds_for_a_file = 5;

  Task(const Arguments& arguments, Console& console);
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task();

  // `default_max_time` applies if there is no --max-time.
  [[nodiscard]] Options for_a_search(double default_max_time = std::numeric_limits<double>::infinity()) const;
  [[nodiscard]] Options for_a_file() const;

  // For the wait for a batch's next problem, which may take any time.
  [[nodiscard]] Options for_a_stream() const;

  static void catch_interrupts();
  static bool was_cancelled();

 private:
  const Arguments& arguments_;
  Console& console_;
};

// Thrown when a budget or Ctrl-C has stopped the reading of an input, which leaves the command nothing to do.
struct ReadingStopped {
  Status status;
  std::string file;
};

inline void require_complete(Status status, const std::string& file) {
  if (status != Status::complete) throw ReadingStopped{status, file};
}

}  // namespace fewest::cli
