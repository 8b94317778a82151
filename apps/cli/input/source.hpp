// An argument that names something to read.
#pragma once

#include <string>

#include <fewest/io.hpp>

#include "cli/terminal/task.hpp"

namespace fewest::cli {

inline io::Input file_or_standard_input(const std::string& word) {
  return word == "-" ? io::Input::standard_input() : io::Input::file(word);
}

// There is no progress line while someone may be typing the input.
inline Options reading_options(const Task& task, bool is_standard_input) {
  Options options = task.for_a_file();
  if (is_standard_input && platform::is_terminal(platform::StandardStream::input)) options.progress = {};
  return options;
}

}  // namespace fewest::cli
