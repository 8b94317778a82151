#include "cli/commands.hpp"
#include "cli/maze_input.hpp"
#include "cli/outputs.hpp"
#include "draw/field_text.hpp"
#include "draw/pictures/heat_map.hpp"

namespace fewest::cli {

ExitCode field(const Arguments& arguments, Console& console) {
  require_outputs(arguments, {"npy", "csv", "png", "svg"});
  const MazeInput input(only_word(arguments, "one file"), arguments, console);
  const auto starts = input.starts();
  input.describe(console);

  grid::Field distances;
  const double max_distance =
      arguments.max_distance / (arguments.world ? input.reading.world->resolution : input.units.scaled(1.0));
  grid::Router(input.reading.map, input.rules).field(starts, distances, Task(arguments, console).options, max_distance);

  const show::FieldView view{distances, input.units};
  const auto write = [&](show::Output& out, std::string_view kind) {
    if (kind == "csv") return show::write_csv(out, view);
    if (kind == "npy") return show::write_npy(out, view);
    write_drawing(out, kind, show::heat_map(view, input.maze().name));
  };
  if (distances) write_outputs(arguments, console, write);
  if (arguments.json) {
    show::Record record(console.out);
    show::add_field(record, view);
    record.end();
  } else {
    show::print_summary(console.out, view, console.style);
  }
  return exit_code(distances.status);
}

}  // namespace fewest::cli
