#include "cli/terminal/console.hpp"

#include <string>
#include <system_error>
#include <tuple>
#include <utility>

#include <fewest/io.hpp>

#include "cli/arguments/values.hpp"
#include "cli/print/outcome.hpp"
#include "cli/print/record.hpp"
#include "platform/environment.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

using platform::StandardStream;

constexpr std::string_view erase_line = "\r\x1B[K";

// Whether the stream is on a terminal that understands control sequences.
bool is_screen(StandardStream stream) {
  return platform::is_terminal(stream) && platform::environment("TERM") != "dumb";
}

// The first of these variables that is set decides.
bool speaks_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"})
    if (const std::string locale = platform::environment(name); !locale.empty())
      return support::lower_case(locale).find("utf") != std::string::npos;
  return false;
}

Style style_of(StandardStream stream) {
  Style style{.colour = is_screen(stream) && platform::environment("NO_COLOR").empty(), .unicode = speaks_utf8()};
  if (const auto size = platform::terminal_size(stream)) {
    style.width = size->cols;
    style.height = size->rows;
  }
  return style;
}

std::optional<StandardStream> find_screen() {
  for (const StandardStream stream : {StandardStream::error, StandardStream::output})
    if (is_screen(stream)) return stream;
  return std::nullopt;
}

}  // namespace

ExitCode exit_code(Status status) {
  switch (status) {
    case Status::found:
    case Status::complete: return success;
    case Status::unreachable:
    case Status::blocked_start:
    case Status::blocked_goal: return no_answer;
    case Status::cancelled: return cancelled;
    default: return over_budget;
  }
}

// A failure to write to standard error is passed over, because there is nowhere left to report it.
Console::Console(bool json, platform::Communicator& members)
    : ranks(members),
      out(
          [this](std::string_view text) {
            if (ranks.rank() > 0) return;
            clear_progress();
            if (const std::error_code fault = platform::write_to(StandardStream::output, text))
              throw std::system_error(fault, "cannot write to standard output");
          },
          style_of(StandardStream::output)),
      errors([this](std::string_view text) {
        if (ranks.rank() == 0) std::ignore = platform::write_to(StandardStream::error, text);
      }),
      json_(json),
      shows_progress_(is_screen(StandardStream::error)),
      screen_(find_screen()) {}

void Console::note(std::string_view text) {
  out.flush();
  clear_progress();
  errors.print("fewest: {}\n", io::printable(text));
  errors.flush();
}

void Console::note(const Diagnostic& advice) { note(message_of(advice)); }

void Console::warn(Diagnostic warning) {
  warning.cause.insert(0, "warning: ");
  note(warning);
}

ExitCode Console::fail(const Diagnostic& fault) {
  const bool is_of_system = fault.code == ErrorCode::unwritable;
  report(is_of_system ? "system_error" : "bad_input", message_of(fault), &fault, {});
  return is_of_system ? system_error : bad_input;
}

ExitCode Console::fail(Status status, std::string_view message, std::string_view file) {
  report(to_string(status), file.empty() ? message : fmt::format("{}: {}", file, message), nullptr, file);
  return exit_code(status);
}

ExitCode Console::fail_of_system(std::string_view message) {
  report("system_error", message, nullptr, {});
  return system_error;
}

void Console::report(std::string_view status, std::string_view message, const Diagnostic* fault,
                     std::string_view file) {
  try {
    if (json_) {
      Record record(out);
      record.add("status", status).add("message", io::printable(message));
      if (fault != nullptr) record.add_diagnostic(*fault);
      if (!file.empty()) record.add("file", file);
      record.end();
    }
    out.flush();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): standard error may still work.
  }
  note(message);
}

// The line stops short of the screen's edge, because one that wrapped could not be written over.
void Console::progress(std::string_view text) {
  if (!shows_progress_) return;
  errors.control("\r");
  errors.print("{:.{}}", io::printable(text), style_of(StandardStream::error).width - 1);
  errors.control("\x1B[K");
  errors.flush();
  has_progress_line_ = true;
}

void Console::clear_progress() {
  if (!std::exchange(has_progress_line_, false)) return;
  errors.control(erase_line);
  errors.flush();
}

Output Console::screen() {
  const StandardStream stream = screen_.value();
  const auto write = [this, stream](std::string_view text) {
    clear_progress();
    std::ignore = platform::write_to(stream, text);
  };
  return Output(write, style_of(stream));
}

}  // namespace fewest::cli
