// The lines of an input, each as soon as it has arrived. Only the lines of one read are held at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "io/input/input_access.hpp"
#include "text/lines.hpp"

namespace fewest::io {

class LineStream {
 public:
  explicit LineStream(const Input& input) : input_(input) {}

  [[nodiscard]] const InputAccess& input() const { return input_; }
  [[nodiscard]] bool has_ended() const { return has_ended_; }

  // Waits for more of the input, and calls `take` with each line that is then whole, made plain.
  // There may be none.
  void read_some(text::Budget& budget, const std::function<void(const text::TextLine&)>& take);

 private:
  InputAccess input_;
  std::string waiting_;  // What has arrived, and has not been taken.
  std::size_t lines_taken_ = 0;
  bool is_wide_ = false;  // UTF-16 cannot be cut at a newline byte, so it is read to the end first.
  bool has_ended_ = false;
};

}  // namespace fewest::io
