#include "cli/terminal/output.hpp"

#include <algorithm>

#include <fewest/io.hpp>

namespace fewest::cli {

// It has no early exit, so that it is vectorised: every byte that `routes` prints comes through here.
bool is_plain(std::string_view text) {
  unsigned char faults = 0;
  for (const char byte : text) {
    const bool is_printable = static_cast<unsigned char>(byte - ' ') <= '~' - ' ';
    faults |= is_printable == (byte == '\n') ? 1 : 0;  // A byte cannot be both, so this means that it is neither.
  }
  return faults == 0;
}

void Output::make_safe() {
  if (!is_plain(std::string_view(buffer_).substr(safe_bytes_))) {
    const std::string text = buffer_.substr(safe_bytes_);
    buffer_.resize(safe_bytes_);
    for (std::size_t begin = 0; begin < text.size();) {
      const std::size_t end = std::min(text.find('\n', begin), text.size());
      buffer_ += io::printable(std::string_view(text).substr(begin, end - begin));
      if (end < text.size()) buffer_ += '\n';
      begin = end + 1;
    }
  }
  safe_bytes_ = buffer_.size();
}

void Output::paint(std::string_view text, std::string_view ink) {
  if (style_.colour) control(fmt::format("\x1B[{}m", ink));
  write(text);
  if (style_.colour) control("\x1B[0m");
}

void Output::control(std::string_view sequence) {
  make_safe();
  buffer_ += sequence;
  safe_bytes_ = buffer_.size();
}

// The buffer is emptied first, so that text which could not be written is not tried again.
void Output::flush() {
  if (buffer_.empty()) return;
  make_safe();
  safe_bytes_ = 0;
  sink_(std::exchange(buffer_, {}));
}

std::string printed(const std::function<void(Output&)>& print, const Style& style) {
  std::string text;
  Output out([&](std::string_view more) { text += more; }, style);
  print(out);
  out.flush();
  return text;
}

}  // namespace fewest::cli
