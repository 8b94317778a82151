// fewest field: the distance between every cell and the nearest of some ends.
#include "cli/print/field.hpp"

#include <fewest/draw.hpp>

#include "cli/commands/commands.hpp"
#include "cli/input/maze_input.hpp"
#include "cli/output_files.hpp"
#include "cli/terminal/task.hpp"

namespace fewest::cli {
namespace {

// Throws Error unless the flags give only starts, or only goals.
bool are_ends_goals(const Arguments& arguments) {
  if (arguments.as_goals && !arguments.points)
    throw Error(ErrorCode::missing_ends, "--as-goals is about a file of points",
                {{"points", "FILE"}, {"to", "ROW,COL"}});
  const bool has_goals = !arguments.to.empty() || arguments.as_goals;
  const char* const cause = "a field is measured from starts or to goals, and not both";
  if (has_goals && !arguments.from.empty())
    throw Error(ErrorCode::unsupported, cause, {{.option = "from", .leave_out = true}});
  if (has_goals && arguments.points && !arguments.as_goals)
    throw Error(
        ErrorCode::unsupported, cause,
        {{.option = "as_goals", .purpose = "if the points are goals too"}, {.option = "to", .leave_out = true}});
  return has_goals;
}

// Those in the flags; or, if there is no file of points either, the map's own starts.
std::vector<grid::Cell> ends_in_flags(const MazeInput& input, const Arguments& arguments) {
  if (!arguments.to.empty()) return input.goals(io::DefaultEnds::field);
  return !arguments.from.empty() || !arguments.points ? input.starts(io::DefaultEnds::field)
                                                      : std::vector<grid::Cell>{};
}

// Reading a file of points has already warned of those that are blocked. It cannot know of those in the water,
// which a field on land leaves out too.
void warn_of_ends_left_out(const FieldAnswer& answer, std::size_t in_flags, grid::Router& router, Console& console) {
  for (std::size_t number = 0, warned = 0; number < answer.ends.size() && warned < most_ends_warned_of; ++number) {
    const grid::Cell end = answer.ends[number];
    if (answer.field.at(end)) continue;
    const bool is_in_water = router.in_sight(end, end);  // The unit can stand there, yet it is no end of the field.
    if (number >= in_flags && !is_in_water) continue;
    console.warn(
        {ErrorCode::no_answer, fmt::format("the {} {} is {}, so it is left out", answer.are_goals ? "goal" : "start",
                                           answer.coordinates.text_of(end), is_in_water ? "in the water" : "blocked")});
    ++warned;
  }
}

draw::Figure figure_of(const FieldAnswer& answer, const draw::Labels& labels) {
  switch (answer.values) {
    case FieldValues::sources: return draw::of_sources(answer.coordinates, answer.field, labels);
    case FieldValues::directions: return draw::of_directions(answer.coordinates, answer.field, labels);
    default: return draw::of_field(answer.coordinates, answer.field, labels);
  }
}

}  // namespace

ExitCode field(const Arguments& arguments, Console& console) {
  using enum draw::Format;
  const bool are_goals = are_ends_goals(arguments);
  OutputFiles files(arguments, console, {npy, csv, geotiff, png, svg});
  const std::string& file = only_word(arguments, "one file");
  if (file == "-" && arguments.points == "-") throw Error("only one of the map and the points can be standard input");
  const MazeInput input(file, arguments, console);
  files.refuse_to_overwrite(input.reading.files);
  std::vector<grid::Cell> ends = ends_in_flags(input, arguments);
  const std::size_t in_flags = ends.size();
  if (arguments.points) std::ranges::copy(input.points_in(*arguments.points, console).cells, std::back_inserter(ends));
  input.describe(console);

  grid::Field distances;
  const double max_distance = input.coordinates.distance_to_map(arguments.max_distance);
  grid::Router router(input.reading.map, input.rules);
  const auto fill = are_goals ? &grid::Router::field_to : &grid::Router::field;
  (router.*fill)(ends, distances, Task(arguments, console).for_a_search(), max_distance);

  const std::vector<grid::Cell> used = distances ? input.ends_used_for(ends) : ends;
  const FieldAnswer answer{distances,          used, are_goals, used != ends, arguments.write, input.coordinates,
                           input.is_weighted()};
  if (distances) {
    input.warn_of_snapping<grid::Cell>(std::span(ends).first(in_flags), are_goals ? "goal" : "start", console);
    warn_of_ends_left_out(answer, in_flags, router, console);
    files.write([&] { return figure_of(answer, {input.title()}); });
  }
  for (const Diagnostic& piece : input.advice_for(distances.status, ends[0], ends[0])) console.note(piece);
  if (arguments.json) {
    Record record(console.out);
    add_field(record, answer);
    record.end();
  } else {
    print_summary(console.out, answer);
  }
  return files.finish(exit_code(distances.status));
}

}  // namespace fewest::cli
