#include "cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <fewest/search/error.hpp>

#include "read/text.hpp"
#include "support/files.hpp"

namespace fewest::cli {

std::string kind_of(std::string_view file) {
  const std::string lower = read::lower_case(file);
  return lower.ends_with(".trace.json") ? "trace.json" : lower.substr(lower.rfind('.') + 1);
}

void require_outputs(const Arguments& arguments, std::initializer_list<std::string_view> kinds) {
  for (const std::string& file : arguments.outputs) {
    if (std::ranges::find(kinds, kind_of(file)) == kinds.end())
      throw Error(fmt::format("-o {}: the name must end in .{}", file, fmt::join(kinds, " or .")));
    std::error_code absent;
    for (const std::string& input : arguments.words)
      if (std::filesystem::equivalent(file, input, absent))
        throw Error(fmt::format("-o {}: that would overwrite the input", file));
    const support::NewFile trial(file);
  }
}

void write_output(const std::string& file, const Arguments& arguments, Console& console,
                  const std::function<void(show::Output&)>& write) {
  const Task task(arguments, console);  // So that Ctrl-C leaves no temporary file.
  support::NewFile target(file);
  show::Output out([&](std::string_view bytes) {
    if (Task::was_cancelled()) throw std::runtime_error(fmt::format("cancelled before {} was written", file));
    target.write(bytes);
  });
  write(out);
  out.flush();
  target.commit();
}

}  // namespace fewest::cli
