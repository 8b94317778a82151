// fewest matrix: the cost between every pair of points.
#include "cli/print/matrix.hpp"

#include <algorithm>
#include <vector>

#include <fewest/draw.hpp>

#include "cli/commands/commands.hpp"
#include "cli/input/any_angle_flag.hpp"
#include "cli/input/maze_input.hpp"
#include "cli/input/saved_index.hpp"
#include "cli/output_files.hpp"
#include "cli/terminal/task.hpp"

namespace fewest::cli {
namespace {

template <class Place>
ExitCode answer_matrix(const std::vector<Place>& starts, const std::vector<Place>& goals, const MazeInput& input,
                       OutputFiles& files, const Arguments& arguments, Console& console) {
  RouterFor<Place> router(input.reading.map, input.rules);
  const double loading_seconds = use_saved_index(router, arguments, console);
  grid::Costs costs = router.matrix(starts, goals, Task(arguments, console).for_a_search());
  costs.stats.setup_seconds += loading_seconds;

  if (costs) files.write([&] { return draw::of_costs(input.coordinates, costs); });
  const std::vector<Place> used_starts = costs ? input.ends_used_for(starts) : starts;
  const std::vector<Place> used_goals = costs ? input.ends_used_for(goals) : goals;
  const Matrix<Place> answer{costs, used_starts, used_goals, used_starts != starts || used_goals != goals,
                             input.coordinates};
  if (arguments.json) {
    Record record(console.out);
    add_matrix(record, answer);
    record.end();
  } else {
    print_summary(console.out, answer);
  }
  return files.finish(exit_code(costs.status));
}

}  // namespace

ExitCode matrix(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& words = arguments.words;
  if (words.size() != 2 && words.size() != 3)
    throw Error("matrix needs a map and one or two files of points (see fewest matrix --help)");
  if (std::ranges::count(words, "-") > 1) throw Error("only one of the map and the points can be standard input");
  check_index_flag(arguments);
  check_any_angle_flag(arguments, console);
  OutputFiles files(arguments, console, {draw::Format::csv, draw::Format::npy});
  const MazeInput input(words[0], arguments, console);
  files.refuse_to_overwrite(input.reading.files);
  input.describe(console);
  const io::Points starts = input.points_in(words[1], console);
  const io::Points goals = words.size() == 3 ? input.points_in(words[2], console) : starts;

  return arguments.any_angle ? answer_matrix(starts.positions, goals.positions, input, files, arguments, console)
                             : answer_matrix(starts.cells, goals.cells, input, files, arguments, console);
}

}  // namespace fewest::cli
