// The process's side of the terminal: results, notes, failures and the progress line.
#pragma once

#include <optional>
#include <string_view>

#include <fewest/search/error.hpp>
#include <fewest/search/result.hpp>

#include "cli/terminal/output.hpp"
#include "platform/communicator.hpp"
#include "platform/terminal.hpp"

namespace fewest::cli {

// When several things go wrong, the greatest code is the one returned.
enum ExitCode : int { success = 0, no_answer = 1, bad_input = 2, over_budget = 3, system_error = 4, cancelled = 130 };

ExitCode exit_code(Status status);

class Console {
 public:
  Console(bool json, platform::Communicator& members);  // It is silent except on rank 0.
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  platform::Communicator& ranks;
  Output out;     // Standard output.
  Output errors;  // Standard error.

  // One line on standard error, after any results so far.
  void note(std::string_view text);
  void note(const Diagnostic& advice);
  void warn(Diagnostic warning);

  // Each reports a failure that has no answer to carry it: as a note, and with --json as a record too.
  ExitCode fail(const Diagnostic& fault);
  ExitCode fail(Status status, std::string_view message, std::string_view file = {});
  ExitCode fail_of_system(std::string_view message);

  [[nodiscard]] bool shows_progress() const { return shows_progress_; }
  void progress(std::string_view text);
  void clear_progress();

  // The terminal, whichever of the two streams it is on. Only write to it if there is one.
  [[nodiscard]] bool has_screen() const { return screen_.has_value(); }
  [[nodiscard]] Output screen();

 private:
  void report(std::string_view status, std::string_view message, const Diagnostic* fault, std::string_view file);

  bool json_;
  bool shows_progress_;
  bool has_progress_line_ = false;
  std::optional<platform::StandardStream> screen_;
};

}  // namespace fewest::cli
