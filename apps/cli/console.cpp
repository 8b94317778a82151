#include "cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "draw/record.hpp"
#include "io/text.hpp"
#include "platform/memory.hpp"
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

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && variable("TERM") != "dumb"; }

bool speaks_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"})
    if (!variable(name).empty()) return io::lower_case(variable(name)).find("utf") != std::string::npos;
  return false;
}

show::Style style_of(int descriptor) {
  show::Style style{.colour = is_terminal(descriptor) && variable("NO_COLOR").empty(), .unicode = speaks_utf8()};
  if (winsize size{}; ioctl(descriptor, TIOCGWINSZ, &size) == 0) {
    style.width = size.ws_col > 0 ? size.ws_col : 80;
    style.height = size.ws_row > 0 ? size.ws_row : 24;
  }
  return style;
}

// The progress line. Its estimates are for the current phase and bound.
class ProgressText {
 public:
  std::string operator()(const Progress& now) {
    const double fraction = now.fraction.value_or(0);
    if (now.phase != phase_ || now.lower_bound != first_.lower_bound || fraction < first_.fraction.value_or(0)) {
      phase_ = now.phase;
      first_ = now;
    }
    std::string text = fmt::format("{}, {}", now.phase, support::in_time(now.seconds));
    if (now.lower_bound > 0) text += fmt::format(": at least {:.10g}", now.lower_bound);
    if (now.best) text += fmt::format(", best {:.10g}", *now.best);
    const double seconds = now.seconds - first_.seconds;
    if (now.expanded > first_.expanded) rate_ = static_cast<double>(now.expanded - first_.expanded) / seconds;
    if (now.phase == Progress{}.phase && rate_ > 0) text += fmt::format(", {:.3g}M nodes/s", rate_ / 1e6);
    if (now.fraction) text += fmt::format(", {:.0f}%", fraction * 100);
    if (const double gained = fraction - first_.fraction.value_or(0); gained > 0 && seconds > 0.5)
      text += fmt::format(", {} to go", support::in_time(std::ceil((1 - fraction) / gained * seconds)));
    return text;
  }

 private:
  std::string phase_;
  Progress first_;  // The first report of this phase and bound.
  double rate_ = 0;
};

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

Console::Console(bool json, platform::Communicator& members)
    : team(members),
      out([this](std::string_view text) {
        clear_progress();
        if (team.rank() == 0 && !write_all(STDOUT_FILENO, text))
          throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
      }),
      style(style_of(STDOUT_FILENO)),
      json_(json),
      screen_(is_terminal(STDERR_FILENO)   ? STDERR_FILENO
              : is_terminal(STDOUT_FILENO) ? STDOUT_FILENO
                                           : -1) {
  for (const int stop : {SIGINT, SIGTERM}) std::signal(stop, on_interrupt);
  for (const int failed_write : {SIGPIPE, SIGXFSZ}) std::signal(failed_write, SIG_IGN);  // They become errors.
}

void Console::note(std::string_view text) {
  out.flush();
  clear_progress();
  if (team.rank() == 0) write_all(STDERR_FILENO, fmt::format("fewest: {}\n", text));
}

void Console::progress(std::string_view text) {
  if (team.rank() > 0 || !is_terminal(STDERR_FILENO)) return;
  write_all(STDERR_FILENO, fmt::format("\r{:.{}}\x1B[K", text, screen_style().width - 1));
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) write_all(STDERR_FILENO, "\r\x1B[K");
}

show::Style Console::screen_style() const { return style_of(screen_); }

bool Console::to_screen(std::string_view text) {
  clear_progress();
  return screen_ >= 0 && write_all(screen_, text);
}

ExitCode Console::fail(ExitCode code, std::string_view message) {
  std::string_view status = "system_error";
  if (code == no_answer) status = to_string(Status::unreachable);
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
  static const std::size_t most_of_the_memory = platform::available_memory() / 10 * 9;
  options.max_time = arguments.max_time.value_or(options.max_time);
  options.max_nodes = arguments.max_nodes.value_or(options.max_nodes);
  options.max_memory = arguments.max_memory.value_or(most_of_the_memory);
  options.threads = arguments.threads;
  options.cancel = &interrupted;
  if (is_terminal(STDERR_FILENO))
    options.progress = [&console, text = ProgressText()](const Progress& now) mutable { console.progress(text(now)); };
  ++live_tasks;
}

Task::~Task() {
  --live_tasks;
  console_.clear_progress();
}

bool Task::was_cancelled() { return interrupted; }

}  // namespace fewest::cli
