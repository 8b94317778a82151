// Text on its way to a terminal, or to the file in its place.
//
// Everything that the programs print goes through an Output, which makes it safe: a control character other than a
// line's end is shown as an escape such as \x1b, wherever it came from. Only paint() and control() get past that.
#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace fewest::cli {

// What the terminal can show. The size here is that of a file.
struct Style {
  int width = 160;
  int height = 50;
  bool colour = false;
  bool unicode = true;
};

// The parameters of ANSI's "select graphic rendition".
namespace ink {
inline constexpr std::string_view bold = "1", blue = "34";
inline constexpr std::string_view bold_green = "1;32", bold_yellow = "1;33", bold_magenta = "1;35", bold_cyan = "1;36";
}  // namespace ink

// It passes the text on in pieces, so that a long answer is never held whole. Call flush() at the end.
class Output {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit Output(Sink sink, const Style& style = {}) : sink_(std::move(sink)), style_(style) {}

  [[nodiscard]] const Style& style() const { return style_; }

  void write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= piece_bytes) flush();
  }

  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    write(fmt::format(format, std::forward<Args>(args)...));
  }

  // Writes the text in one of the inks, if the style has colour.
  void paint(std::string_view text, std::string_view ink);

  // Writes one of the program's own control sequences as it is.
  void control(std::string_view sequence);

  void flush();

 private:
  static constexpr std::size_t piece_bytes = 1 << 16;

  void make_safe();

  Sink sink_;
  Style style_;
  std::string buffer_;
  std::size_t safe_bytes_ = 0;  // This much of the buffer needs no more checking.
};

// What `print(output)` writes.
std::string printed(const std::function<void(Output&)>& print, const Style& style = {});

// Whether all of the text is printable ASCII and line ends.
bool is_plain(std::string_view text);

}  // namespace fewest::cli
