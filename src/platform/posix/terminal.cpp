#include "platform/terminal.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

namespace fewest::platform {
namespace {

static_assert(static_cast<int>(StandardStream::input) == STDIN_FILENO &&
              static_cast<int>(StandardStream::output) == STDOUT_FILENO &&
              static_cast<int>(StandardStream::error) == STDERR_FILENO);

int descriptor_of(StandardStream stream) { return static_cast<int>(stream); }

std::atomic<void (*)()> interrupt_handler = nullptr;

}  // namespace

bool is_terminal(StandardStream stream) { return isatty(descriptor_of(stream)) != 0; }

std::optional<TerminalSize> terminal_size(StandardStream stream) {
  winsize size{};
  if (ioctl(descriptor_of(stream), TIOCGWINSZ, &size) != 0) return std::nullopt;
  return TerminalSize{size.ws_row > 0 ? size.ws_row : 24, size.ws_col > 0 ? size.ws_col : 80};
}

bool is_redirected_to(StandardStream stream, const std::filesystem::path& file) {
  struct stat opened{};
  struct stat named{};
  if (fstat(descriptor_of(stream), &opened) != 0 || stat(file.c_str(), &named) != 0) return false;
  return S_ISREG(opened.st_mode) && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

std::error_code write_to(StandardStream stream, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t put = write(descriptor_of(stream), bytes.data(), bytes.size());
    if (put < 0 && errno != EINTR) return {errno, std::generic_category()};
    if (put > 0) bytes.remove_prefix(static_cast<std::size_t>(put));
  }
  return {};
}

// There is no SA_RESTART, so that a call which is waiting returns and the cancel is seen.
void on_interrupt(void (*handler)()) {
  interrupt_handler = handler;
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupt_handler.load()(); };
  sigemptyset(&action.sa_mask);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void exit_at_once(int code) { _exit(code); }

}  // namespace fewest::platform
