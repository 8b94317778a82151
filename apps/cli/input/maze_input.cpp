#include "cli/input/maze_input.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/input/source.hpp"
#include "cli/print/units.hpp"

namespace fewest::cli {
namespace {

grid::Reading read_maze(const std::string& file, const Arguments& arguments, Console& console) {
  const Task task(arguments, console);
  grid::ReadOptions options = arguments.reading;
  options.budgets = reading_options(task, file == "-");
  grid::Reading reading = io::read_map(file_or_standard_input(file), options);
  require_complete(reading.status, reading.name);
  return reading;
}

io::Axes axes_in(const Arguments& arguments) {
  if (arguments.world) return io::Axes::world;
  return arguments.xy ? io::Axes::xy : io::Axes::row_col;
}

// The file's rules, with what the flags change.
grid::Rules rules_in(const Arguments& arguments, const io::Coordinates& coordinates, Console& console) {
  grid::Rules rules = coordinates.reading().rules;
  rules.diagonals = arguments.diagonals.value_or(rules.diagonals);
  if (!arguments.any_angle) rules.diagonal_cost = arguments.diagonal_cost.value_or(rules.diagonal_cost);
  rules.step_cost = arguments.step_cost.value_or(rules.step_cost);
  rules.radius = arguments.radius;
  rules.inflate = arguments.inflate;
  rules.snap = arguments.snap;
  rules.prepare = arguments.prepare;
  std::vector<Diagnostic> warnings;
  rules = coordinates.rules_to_map(rules, warnings);
  for (const Diagnostic& warning : warnings) console.warn(warning);
  return rules;
}

bool is_settled_by_given_ends(const Diagnostic& warning, const Arguments& arguments) {
  return !warning.remedies.empty() && std::ranges::all_of(warning.remedies, [&](const Remedy& remedy) {
    return (remedy.option == "from" && !arguments.from.empty()) || (remedy.option == "to" && !arguments.to.empty());
  });
}

}  // namespace

MazeInput::MazeInput(const std::string& file, const Arguments& arguments, Console& console)
    : MazeInput(read_maze(file, arguments, console), arguments, console) {}

MazeInput::MazeInput(grid::Reading maze, const Arguments& arguments, Console& console)
    : reading(std::move(maze)),
      coordinates(reading, axes_in(arguments)),
      rules(rules_in(arguments, coordinates, console)),
      arguments_(arguments) {
  for (const Diagnostic& warning : reading.diagnostics)
    if (!is_settled_by_given_ends(warning, arguments)) console.warn(warning);
  for (const Diagnostic& warning : io::warnings_for(coordinates, {arguments.from, arguments.to})) console.warn(warning);
}

std::vector<grid::Cell> MazeInput::starts(io::DefaultEnds defaults) const {
  return io::starts_of(coordinates, {arguments_.from, arguments_.to, defaults});
}

std::vector<grid::Cell> MazeInput::goals(io::DefaultEnds defaults) const {
  return io::goals_of(coordinates, {arguments_.from, arguments_.to, defaults});
}

io::EndPositions MazeInput::end_positions(Console& console) const {
  io::EndPositions ends = io::end_positions_of(coordinates, {arguments_.from, arguments_.to});
  for (const Diagnostic& warning : ends.diagnostics) console.warn(warning);
  return ends;
}

io::Points MazeInput::points_in(const std::string& file, Console& console) const {
  const Task task(arguments_, console);
  const io::Input input = file_or_standard_input(file);
  const auto read = arguments_.any_angle ? io::read_positions : io::read_points;
  io::Points points = read(input, coordinates, rules, reading_options(task, file == "-"));
  require_complete(points.status, input.name());
  for (const Diagnostic& warning : points.diagnostics) console.warn(warning);
  return points;
}

template <class Place>
std::vector<Place> MazeInput::ends_used_for(std::vector<Place> ends) const {
  if (!rules.snap) return ends;
  RouterFor<Place> router(reading.map, rules);
  for (Place& end : ends) end = router.snap(end).value_or(end);
  return ends;
}

template <class Place>
void MazeInput::warn_of_snapping(std::span<const Place> ends, std::string_view role, Console& console) const {
  const std::vector<Place> used = ends_used_for<Place>({ends.begin(), ends.end()});
  for (std::size_t i = 0, warned = 0; i < ends.size() && warned < most_ends_warned_of; ++i) {
    if (used[i] == ends[i]) continue;
    console.warn({ErrorCode::no_answer, fmt::format("the {} {} is blocked, so {} stands for it", role,
                                                    text_of(coordinates, ends[i]), text_of(coordinates, used[i]))});
    ++warned;
  }
}

template std::vector<grid::Cell> MazeInput::ends_used_for(std::vector<grid::Cell>) const;
template void MazeInput::warn_of_snapping(std::span<const grid::Cell>, std::string_view, Console&) const;
template std::vector<grid::Position> MazeInput::ends_used_for(std::vector<grid::Position>) const;
template void MazeInput::warn_of_snapping(std::span<const grid::Position>, std::string_view, Console&) const;

std::vector<Diagnostic> MazeInput::advice_for(Status status, grid::Cell start, grid::Cell goal) const {
  return io::advice_for(reading, status, start, goal, rules);
}

std::string MazeInput::title() const { return std::filesystem::path(reading.name).filename().string(); }

void MazeInput::describe(Console& console) const {
  if (arguments_.prints_summary()) {
    console.out.print("Read {} as {}.\n", io::printable(reading.name), reading.description);
  } else if (platform::is_terminal(platform::StandardStream::error)) {
    console.note(fmt::format("read {} as {}", reading.name, reading.description));
  }
}

}  // namespace fewest::cli
