// The standard streams, the terminal that they may be on, and Ctrl-C. Only the programs use this.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>

namespace fewest::platform {

enum class StandardStream : std::uint8_t { input, output, error };

struct TerminalSize {
  int rows, cols;
};

bool is_terminal(StandardStream stream);

// Nothing unless the stream is on a terminal. One that does not know its size is taken to have 24 rows of 80.
std::optional<TerminalSize> terminal_size(StandardStream stream);

// Whether the stream is redirected to or from this regular file, under any of its names.
bool is_redirected_to(StandardStream stream, const std::filesystem::path& file);

// Writes all of the bytes, without a buffer. An interrupt's handler may call it.
std::error_code write_to(StandardStream stream, std::string_view bytes);

// Calls `handler` at each Ctrl-C or request to terminate, perhaps in a signal handler. A wait to open a pipe then
// fails.
void on_interrupt(void (*handler)());

// Makes writing to a closed pipe, or past a limit on a file's size, an error and not the end of the process.
void survive_failed_writes();

// Ends the process without running any destructor. An interrupt's handler may call it.
[[noreturn]] void exit_at_once(int code);

}  // namespace fewest::platform
