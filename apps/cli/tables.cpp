#include <algorithm>
#include <filesystem>

#include <fewest/search/error.hpp>

#include "cli/board_input.hpp"
#include "cli/commands.hpp"
#include "draw/outcome.hpp"
#include "draw/record.hpp"
#include "platform/threads.hpp"
#include "tiles/ladder.hpp"

namespace fewest::cli {
namespace {

ExitCode build(tiles::Shape shape, const Arguments& arguments, Console& console) {
  const tiles::Board goal = goal_for(shape, arguments);
  if (shape.cells() > tiles::max_table_cells)
    throw Error(fmt::format("tables are for boards of at most {} cells", tiles::max_table_cells));
  const Task task(arguments, console);
  const tiles::Stocking stocking =
      tiles::Ladder(tiles::Frame(goal, arguments.metric).puzzle(), tiles::TableCache(cache_folder()))
          .fill_cache(task.options);
  for (const std::string& note : stocking.notes) console.note(note);
  const std::string message = stocking
                                  ? fmt::format("the {}x{} puzzle has {} in {}", shape.rows, shape.cols,
                                                support::counted(stocking.tables, "table"), cache_folder().string())
                                  : std::string(show::why_not(stocking.status));
  if (arguments.json) {
    show::Record(console.out).add_outcome(stocking.status, "bfs", stocking.stats).add("message", message).end();
  } else {
    console.out.print("{}\n", show::sentence(message));
  }
  return exit_code(stocking.status);
}

ExitCode visit_files(const std::string& action, const Arguments& arguments, Console& console) {
  const auto files = tiles::TableCache(cache_folder()).files();
  const unsigned threads = platform::thread_count({.threads = arguments.threads});
  ExitCode code = success;
  double total = 0;
  for (const std::filesystem::path& file : files) {
    const std::uintmax_t bytes = std::filesystem::file_size(file);
    const std::string fault = action == "verify" ? tiles::TableCache::fault_in(file, threads) : "";
    if (action == "clear") std::filesystem::remove(file);
    if (!fault.empty()) code = bad_input;
    total += static_cast<double>(bytes);
    if (arguments.json) {
      show::Record record(console.out);
      record.add("status", fault.empty() ? "complete" : "bad_input").add("file", file.string()).add("bytes", bytes);
      if (!fault.empty()) record.add("message", fault);
      record.end();
    } else {
      console.out.print("{:>8}  {}{}\n", support::in_bytes(static_cast<double>(bytes)), file.filename().string(),
                        fault.empty() ? "" : "  damaged: " + fault);
    }
  }
  if (action == "clear") support::sweep_abandoned(cache_folder());
  if (arguments.json) return code;
  console.out.print("{}, {}, {} {}.\n", support::counted(files.size(), "table"), support::in_bytes(total),
                    action == "clear" ? "removed from" : "in", cache_folder().string());
  if (action == "verify")
    console.out.write(code == success ? "None is damaged.\n" : "A damaged table is rebuilt when it is next needed.\n");
  return code;
}

}  // namespace

ExitCode tables(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& words = arguments.words;
  if (cache_folder().empty()) throw Error("there is no cache folder: set FEWEST_CACHE or HOME");
  if (words.size() == 2 && words[0] == "build") return build(parse_size(words[1]), arguments, console);
  if (words.size() == 1 && (words[0] == "list" || words[0] == "verify" || words[0] == "clear"))
    return visit_files(words[0], arguments, console);
  throw Error("tables needs one of: list, build RxC, verify, clear");
}

}  // namespace fewest::cli
