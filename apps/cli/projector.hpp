// Shows frames of text in place, for --watch.
//
// Each frame goes in one write and ends with the cursor below it, and no mode of the terminal is
// changed. So there is nothing to put back, however the process ends.
#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <thread>

#include "cli/console.hpp"
#include "draw/watch.hpp"

namespace fewest::cli {

class Projector {
 public:
  Projector(const Arguments& arguments, Console& console) : task_(arguments, console), console_(console) {}
  Projector(const Projector&) = delete;
  Projector& operator=(const Projector&) = delete;
  ~Projector() { console_.to_screen(rewind() + "\x1B[J"); }

  bool operator()(const std::string& frame, int hundredths) {
    console_.out.flush();
    std::string text = rewind();
    for (const char byte : frame) text += byte == '\n' ? "\x1B[K\n" : std::string(1, byte);
    if (Task::was_cancelled() || !console_.to_screen(text)) return false;
    lines_ = std::ranges::count(frame, '\n');
    for (; hundredths > 0 && !Task::was_cancelled(); --hundredths)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return true;
  }

 private:
  [[nodiscard]] std::string rewind() const { return lines_ > 0 ? fmt::format("\r\x1B[{}A", lines_) : ""; }

  Task task_;
  Console& console_;
  std::ptrdiff_t lines_ = 0;
};

}  // namespace fewest::cli
