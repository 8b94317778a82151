#include <fewest/search/error.hpp>

#include "cli/board_input.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/teamwork.hpp"
#include "draw/census_text.hpp"

namespace fewest::cli {

ExitCode census(const Arguments& arguments, Console& console) {
  const std::string& size = only_word(arguments, "a size, such as 3x4");
  const tiles::Board goal = goal_for(parse_size(size), arguments);
  if (arguments.checkpoint_every && arguments.checkpoint.empty())
    throw Error("--checkpoint-every needs --checkpoint DIR");
  require_outputs(arguments, {"png", "svg"});

  const auto on_depth = [&](int depth, std::uint64_t count) {
    if (arguments.json) return;
    show::print_depth(console.out, depth, count);
    console.out.flush();
  };
  const tiles::Census census =
      Teamwork(arguments, console.team).count(goal, Task(arguments, console).options, on_depth);
  const auto draw = [&](show::Output& out, std::string_view kind) {
    write_drawing(out, kind, show::draw_charts("census of " + size, {show::chart_of(census, goal.shape())}));
  };
  if (!census.counts.empty()) write_outputs(arguments, console, draw);
  if (arguments.json) {
    show::Record record(console.out);
    show::add_census(record, census);
    record.end();
  } else {
    show::print_summary(console.out, census, console.style);
  }
  return exit_code(census.status);
}

}  // namespace fewest::cli
