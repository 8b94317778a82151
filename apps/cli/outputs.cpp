#include "cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <fewest/search/error.hpp>

#include "draw/pictures/formats.hpp"
#include "io/text.hpp"
#include "platform/files.hpp"
#include "support/words.hpp"

namespace fewest::cli {

namespace {

std::string kind_of(std::string_view file) {
  const std::string lower = io::lower_case(file);
  return lower.ends_with(".trace.json") ? "trace.json" : lower.substr(lower.rfind('.') + 1);
}

}  // namespace

bool wants(const Arguments& arguments, std::string_view kind) {
  return std::ranges::count(arguments.outputs, kind, kind_of) > 0;
}

void require_outputs(const Arguments& arguments, std::initializer_list<std::string_view> kinds) {
  for (const std::string& file : arguments.outputs) {
    if (std::ranges::find(kinds, kind_of(file)) == kinds.end())
      throw Error(fmt::format("-o {}: the name must end in .{}", file, fmt::join(kinds, " or .")));
    std::error_code absent;
    for (const std::string& input : arguments.words)
      if (std::filesystem::equivalent(file, input, absent))
        throw Error(fmt::format("-o {}: that would overwrite the input", file));
    const platform::NewFile trial(file);
  }
}

void write_outputs(const Arguments& arguments, Console& console,
                   const std::function<void(show::Output&, std::string_view)>& write) {
  if (Task::was_cancelled()) return;
  const Task task(arguments, console);  // So that Ctrl-C leaves no temporary file.
  for (const std::string& file : arguments.outputs) {
    console.progress("writing " + file);
    platform::NewFile target(file);
    show::Output out([&](std::string_view bytes) {
      if (Task::was_cancelled()) throw std::runtime_error(fmt::format("cancelled before {} was written", file));
      target.write(bytes);
    });
    write(out, kind_of(file));
    out.flush();
    target.commit();
  }
}

void write_drawing(show::Output& out, std::string_view kind, const show::Drawing& drawing) {
  kind == "svg" ? show::write_svg(out, drawing) : out.write(show::png_of(show::render(drawing)));
}

void note_if_cut(const show::Trace& trace, Console& console) {
  if (trace.cut)
    console.note(fmt::format("the trace is cut short after {}", support::counted(trace.events.size(), "event")));
}

}  // namespace fewest::cli
