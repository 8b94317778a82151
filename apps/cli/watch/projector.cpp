#include "cli/watch/projector.hpp"

#include <algorithm>
#include <string>
#include <thread>

namespace fewest::cli {

Projector::Projector(const Arguments& arguments, Console& console)
    : task_(arguments, console), screen_(console.screen()) {
  console.out.flush();
}

Projector::~Projector() {
  rewind();
  screen_.control("\x1B[J");
  screen_.flush();
}

void Projector::rewind() {
  if (lines_ > 0) screen_.control(fmt::format("\r\x1B[{}A", std::exchange(lines_, 0)));
}

bool Projector::show(const std::function<void(Output&)>& print_picture, std::string_view caption,
                     std::chrono::milliseconds duration) {
  if (Task::was_cancelled()) return false;
  const auto print_frame = [&](Output& out) {
    print_picture(out);
    out.print("{:.{}}\n", caption, std::max(style().width - 1, 1));
  };
  // The frame has been through an Output, so it is safe. Each of its lines erases what is left of the one beneath.
  rewind();
  for (const char byte : printed(print_frame, style())) {
    screen_.control(byte == '\n' ? "\x1B[K\n" : std::string_view(&byte, 1));
    lines_ += byte == '\n' ? 1 : 0;
  }
  screen_.flush();

  constexpr std::chrono::milliseconds nap{10};
  for (; duration.count() > 0 && !Task::was_cancelled(); duration -= nap) std::this_thread::sleep_for(nap);
  return true;
}

}  // namespace fewest::cli
