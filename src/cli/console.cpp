#include "cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "read/text.hpp"
#include "show/record.hpp"
#include "support/memory.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

// Shared with the signal handler.
std::atomic<bool> interrupted = false;
std::atomic<int> live_tasks = 0;

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t put = write(descriptor, text.data(), text.size());
    if (put < 0 && errno != EINTR) return false;
    if (put > 0) text.remove_prefix(static_cast<std::size_t>(put));
  }
  return true;
}

void on_interrupt(int /*signal*/) {
  if (live_tasks > 0 && !interrupted.exchange(true)) return;
  write_all(STDERR_FILENO, "\nfewest: cancelled\n");
  _exit(cancelled);
}

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

int columns_of(int descriptor, int otherwise) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : otherwise;
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && variable("TERM") != "dumb"; }

bool speaks_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"})
    if (!variable(name).empty()) return read::lower_case(variable(name)).find("utf") != std::string::npos;
  return false;
}

std::string progress_text(const Progress& progress) {
  std::string text = fmt::format("{}, {}", progress.phase, support::in_time(progress.seconds));
  if (progress.lower_bound > 0) text += fmt::format(": at least {:.10g}", progress.lower_bound);
  if (progress.best) text += fmt::format(", best {:.10g}", *progress.best);
  if (progress.phase == Progress{}.phase)
    text += fmt::format(", {:.3g}M nodes/s", static_cast<double>(progress.expanded) / progress.seconds / 1e6);
  if (progress.fraction) text += fmt::format(", {:.0f}% done", *progress.fraction * 100);
  return text;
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

Console::Console(bool json)
    : out([this](std::string_view text) {
        clear_progress();
        if (!write_all(STDOUT_FILENO, text))
          throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
      }),
      style{.width = columns_of(STDOUT_FILENO, show::Style{}.width),
            .colour = is_terminal(STDOUT_FILENO) && variable("NO_COLOR").empty(),
            .unicode = speaks_utf8()},
      json_(json) {
  for (const int stop : {SIGINT, SIGTERM}) std::signal(stop, on_interrupt);
  for (const int failed_write : {SIGPIPE, SIGXFSZ}) std::signal(failed_write, SIG_IGN);  // They become errors.
}

void Console::note(std::string_view text) {
  out.flush();
  clear_progress();
  write_all(STDERR_FILENO, fmt::format("fewest: {}\n", text));
}

void Console::progress(std::string_view text) {
  if (!is_terminal(STDERR_FILENO)) return;
  write_all(STDERR_FILENO, fmt::format("\r{:.{}}\x1B[K", text, columns_of(STDERR_FILENO, 80) - 1));
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) write_all(STDERR_FILENO, "\r\x1B[K");
}

ExitCode Console::fail(ExitCode code, std::string_view message) {
  std::string_view status = "system_error";
  if (code == bad_input) status = "bad_input";
  if (code == over_budget) status = to_string(Status::memory_limit);
  if (code == cancelled) status = to_string(Status::cancelled);
  try {
    if (json_) show::Record(out).add("status", status).add("message", message).end();
    out.flush();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): standard error may still work.
  }
  note(message);
  return code;
}

Task::Task(const Arguments& arguments, Console& console) : console_(console) {
  static const std::size_t most_of_the_memory = support::available_memory() / 10 * 9;
  options.max_time = arguments.max_time.value_or(options.max_time);
  options.max_nodes = arguments.max_nodes.value_or(options.max_nodes);
  options.max_memory = arguments.max_memory.value_or(most_of_the_memory);
  options.threads = arguments.threads;
  options.cancel = &interrupted;
  if (is_terminal(STDERR_FILENO))
    options.progress = [&console](const Progress& progress) { console.progress(progress_text(progress)); };
  ++live_tasks;
}

Task::~Task() {
  --live_tasks;
  console_.clear_progress();
}

bool Task::was_cancelled() { return interrupted; }

}  // namespace fewest::cli
