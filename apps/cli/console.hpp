// The process's side of the terminal: results, notes, the progress line and Ctrl-C.
#pragma once

#include <atomic>
#include <string_view>

#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

#include "cli/arguments.hpp"
#include "draw/output.hpp"
#include "platform/communicator.hpp"

namespace fewest::cli {

enum ExitCode : int { success = 0, no_answer = 1, bad_input = 2, over_budget = 3, system_error = 4, cancelled = 130 };

ExitCode exit_code(Status status);

class Console {
 public:
  Console(bool json, platform::Communicator& members);  // It is silent except on rank 0.

  platform::Communicator& team;

  show::Output out;
  show::Style style;

  void note(std::string_view text);  // To standard error, after any results so far.
  void progress(std::string_view text);
  void clear_progress();

  // The terminal, whichever of the two streams it is on. Writing to it is false if there is none.
  [[nodiscard]] show::Style screen_style() const;
  bool to_screen(std::string_view text);

  // Reports a failure that has no record of its own.
  ExitCode fail(ExitCode code, std::string_view message);

 private:
  bool json_;
  int screen_;  // Its descriptor, or -1.
  bool progress_shown_ = false;
};

// The budgets of the command line, as Options. While one of these lives, Ctrl-C cancels the work
// that has its options; at any other time, and the second time, Ctrl-C ends the process at once.
class Task {
 public:
  Task(const Arguments& arguments, Console& console);
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task();

  Options options;

  static bool was_cancelled();

 private:
  Console& console_;
};

}  // namespace fewest::cli
