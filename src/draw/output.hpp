#pragma once

#include <fmt/core.h>

#include <functional>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

namespace fewest::show {

// Buffered text on its way somewhere, so that a long answer is never held whole. Call flush() at the end.
class Output {
 public:
  explicit Output(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  void write(std::string_view text) {
    buffer_ += text;
    spill();
  }

  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(buffer_), format, std::forward<Args>(args)...);
    spill();
  }

  void flush() {
    if (buffer_.empty()) return;
    sink_(std::exchange(buffer_, {}));
  }

 private:
  void spill() {
    if (buffer_.size() >= 1 << 16) flush();
  }

  std::function<void(std::string_view)> sink_;
  std::string buffer_;
};

// What the terminal, or the file in its place, can show.
struct Style {
  int width = 160;
  int height = 50;
  bool colour = false;
  bool unicode = true;

  [[nodiscard]] std::string paint(std::string_view text, std::string_view ansi) const {
    return colour ? fmt::format("\x1B[{}m{}\x1B[0m", ansi, text) : std::string(text);
  }
};

}  // namespace fewest::show
