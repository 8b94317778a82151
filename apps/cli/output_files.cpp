#include "cli/output_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include <fewest/tiles/tables.hpp>

#include "cli/print/outcome.hpp"
#include "cli/terminal/task.hpp"
#include "platform/files.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

using std::filesystem::path;

[[noreturn]] void refuse_output(ErrorCode code, const std::string& file, const std::string& cause) {
  throw Error(Diagnostic{.code = code, .cause = cause, .file = file});
}

// The tables or the checkpoint in a folder. Their names are not those of pictures, but a link may lead to one.
void add_stored_files(const path& folder, std::vector<path>& files) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent))
    if (entry.path().extension().string().starts_with(".fewest-")) files.push_back(entry.path());
}

std::vector<path> inputs_named_by(const Arguments& arguments) {
  std::vector<path> inputs(arguments.words.begin(), arguments.words.end());
  if (arguments.goal) inputs.emplace_back(*arguments.goal);
  if (arguments.points) inputs.emplace_back(*arguments.points);
  if (arguments.index) inputs.emplace_back(*arguments.index);
  add_stored_files(arguments.checkpoint, inputs);
  add_stored_files(tiles::default_cache(), inputs);
  return inputs;
}

void require_writable(const std::string& file) {
  try {
    const platform::NewFile trial(file);
  } catch (const std::system_error& fault) {
    refuse_output(ErrorCode::unwritable, file, "it cannot be written: " + fault.code().message());
  }
}

}  // namespace

void check_outputs(const Arguments& arguments) {
  for (const std::string& file : arguments.outputs)
    if (platform::is_redirected_to(platform::StandardStream::input, file))
      refuse_output(ErrorCode::invalid_argument, file, "-o would overwrite the input");
  refuse_to_overwrite(arguments, inputs_named_by(arguments));
  for (const std::string& file : arguments.outputs) require_writable(file);
}

void refuse_to_overwrite(const Arguments& arguments, std::span<const path> inputs) {
  for (const std::string& file : arguments.outputs) {
    std::error_code absent;
    if (std::ranges::any_of(inputs,
                            [&](const path& input) { return std::filesystem::equivalent(file, input, absent); }))
      refuse_output(ErrorCode::invalid_argument, file, "-o would overwrite the input");
  }
}

OutputFiles::OutputFiles(const Arguments& arguments, Console& console, std::initializer_list<draw::Format> allowed)
    : arguments_(arguments), console_(console) {
  if (arguments.outputs.empty()) return;
  std::vector<std::string_view> extensions(allowed.size());
  std::ranges::transform(allowed, extensions.begin(), draw::extension_of);
  for (const std::string& file : arguments.outputs) {
    const std::optional<draw::Format> format = draw::format_of(file);
    if (!format || std::ranges::find(allowed, *format) == allowed.end())
      refuse_output(ErrorCode::unsupported, file,
                    fmt::format("for -o, the name must end in .{}", fmt::join(extensions, " or .")));
    formats_.push_back(*format);
  }
  check_outputs(arguments);
}

bool OutputFiles::wants(draw::Format format) const { return std::ranges::find(formats_, format) != formats_.end(); }

void OutputFiles::note_if_cut(const draw::Recording& recording) const {
  if (wants_every_event() && recording.is_cut())
    console_.note(fmt::format("the trace is cut short after {}", support::counted(recording.size(), "event")));
}

void OutputFiles::write(const std::function<draw::Figure()>& make_figure) {
  if (arguments_.outputs.empty() || Task::was_cancelled()) return;
  const Task task(arguments_, console_);
  try {
    const draw::Figure figure = make_figure();
    for (const std::string& file : arguments_.outputs) {
      console_.progress("writing " + file);
      const Status status = figure.save(file, task.for_a_file());
      if (status == Status::complete) continue;
      const std::string_view why = status == Status::memory_limit ? "there is not enough memory" : why_not(status);
      report_failure_ = [this, status, why, file] {
        return console_.fail(status, fmt::format("it was not written: {}", why), file);
      };
      return;
    }
  } catch (const Error& error) {
    report_failure_ = [this, fault = error.diagnostic()] { return console_.fail(fault); };
  }
}

ExitCode OutputFiles::finish(ExitCode of_answer) {
  return report_failure_ ? std::max(of_answer, report_failure_()) : of_answer;
}

}  // namespace fewest::cli
