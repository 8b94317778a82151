// The files that -o names.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <span>
#include <vector>

#include <fewest/draw/figure.hpp>
#include <fewest/draw/recording.hpp>

#include "cli/arguments/arguments.hpp"
#include "cli/terminal/console.hpp"

namespace fewest::cli {

// Throws unless each file that -o names can be written, and is no input that the command line names.
void check_outputs(const Arguments& arguments);

// Throws if any of them is one of these inputs, under any of its names.
void refuse_to_overwrite(const Arguments& arguments, std::span<const std::filesystem::path> inputs);

// The files are written before the answer is printed, so whoever has read the answer will find them. A file that fails
// is reported after the answer, which is therefore never lost.
class OutputFiles {
 public:
  // Checks them before any work is done. Throws unless each is in one of these formats, and passes check_outputs().
  OutputFiles(const Arguments& arguments, Console& console, std::initializer_list<draw::Format> allowed);

  void refuse_to_overwrite(std::span<const std::filesystem::path> inputs) const {
    cli::refuse_to_overwrite(arguments_, inputs);
  }

  [[nodiscard]] const std::vector<draw::Format>& formats() const { return formats_; }
  [[nodiscard]] bool wants(draw::Format format) const;
  [[nodiscard]] bool wants_every_event() const { return wants(draw::Format::html) || wants(draw::Format::trace); }

  // Says so if a page or a trace will not have the whole search.
  void note_if_cut(const draw::Recording& recording) const;

  // Writes each file whole or not at all, until one fails. After Ctrl-C it writes none.
  void write(const std::function<draw::Figure()>& make_figure);

  // Reports a file that failed. Returns the greater of its exit code and the answer's.
  ExitCode finish(ExitCode of_answer);

 private:
  const Arguments& arguments_;
  Console& console_;
  std::vector<draw::Format> formats_;
  std::function<ExitCode()> report_failure_;
};

}  // namespace fewest::cli
