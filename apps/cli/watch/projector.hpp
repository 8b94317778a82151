// Shows frames of text in place, for --watch.
//
// Each frame ends with the cursor below it, and no mode of the terminal is changed. So there is nothing to put back,
// however the process ends.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string_view>

#include "cli/terminal/console.hpp"
#include "cli/terminal/task.hpp"

namespace fewest::cli {

class Projector {
 public:
  // Of the screen's lines, a picture must leave this many for its caption and the prompt.
  static constexpr int spare_lines = 3;

  // The console must have a screen.
  Projector(const Arguments& arguments, Console& console);
  Projector(const Projector&) = delete;
  Projector& operator=(const Projector&) = delete;
  ~Projector();  // Erases the last frame.

  [[nodiscard]] const Style& style() const { return screen_.style(); }

  // Shows what `print_picture` writes, over a caption, for a while. Returns false after Ctrl-C.
  bool show(const std::function<void(Output&)>& print_picture, std::string_view caption,
            std::chrono::milliseconds duration);

 private:
  void rewind();

  Task task_;
  Output screen_;
  std::size_t lines_ = 0;  // In the frame on the screen.
};

}  // namespace fewest::cli
