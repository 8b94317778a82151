// fewest prepare: an index for a map, saved for --index.
#include <string>
#include <string_view>

#include "cli/arguments/values.hpp"
#include "cli/commands/commands.hpp"
#include "cli/input/any_angle_flag.hpp"
#include "cli/input/maze_input.hpp"
#include "cli/output_files.hpp"
#include "cli/print/outcome.hpp"
#include "cli/print/record.hpp"
#include "cli/terminal/task.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

const std::string& checked_index_file(const Arguments& arguments) {
  if (arguments.outputs.empty())
    throw Error(ErrorCode::invalid_argument, "prepare needs a file to write", {{"output", "FILE.fewest-index"}});
  if (arguments.outputs.size() > 1) throw Error("prepare writes one file, so -o cannot be repeated");
  const std::string& file = arguments.outputs[0];
  if (!support::lower_case(file).ends_with(".fewest-index"))
    throw Error(Diagnostic{ErrorCode::unsupported, "for -o, the name must end in .fewest-index", {}, file});
  check_outputs(arguments);
  return file;
}

void print_index_record(Output& out, const grid::Index& index, const std::string& file) {
  Record record(out);
  record.add_outcome(index.status, index.kind(), index.stats);
  if (index) {
    record.add("kind", index.kind()).add("bytes", index.bytes()).add("file", file);
  } else {
    record.add("message", why_not(index.status));
  }
  record.end();
}

void print_index_summary(Output& out, const grid::Index& index, const std::string& file) {
  if (!index) return out.print("No index was saved: {}.\n", why_not(index.status));
  out.write("Saved an index of the kind ");
  out.paint(index.kind(), ink::bold);
  out.print(" as {}. It takes {}, and was built in {}.\n", io::printable(file),
            support::in_bytes(static_cast<double>(index.bytes())), support::in_time(index.stats.setup_seconds));
}

}  // namespace

ExitCode prepare(const Arguments& arguments, Console& console) {
  const std::string& map_file = only_word(arguments, "one map");
  const std::string& file = checked_index_file(arguments);
  check_any_angle_flag(arguments, console);
  const MazeInput input(map_file, arguments, console);
  refuse_to_overwrite(arguments, input.reading.files);
  input.describe(console);

  const Task task(arguments, console);  // It lasts through the saving, so that Ctrl-C leaves no part of a file.
  const auto build = arguments.any_angle ? grid::Index::build_any_angle : grid::Index::build;
  grid::Index index = build(input.reading.map, input.rules, task.for_a_search());
  if (index) index.status = index.save(file, task.for_a_file());
  if (index && index.kind() == "none")
    console.warn({ErrorCode::unsupported,
                  "it is empty, because no kind of index would help on this map or none fits in the memory budget",
                  {},
                  file});
  arguments.json ? print_index_record(console.out, index, file) : print_index_summary(console.out, index, file);
  return exit_code(index.status);
}

}  // namespace fewest::cli
