#include "cli/maze_outputs.hpp"

#include "cli/outputs.hpp"
#include "cli/projector.hpp"
#include "draw/page.hpp"
#include "draw/posthoc.hpp"

namespace fewest::cli {

MazeOutputs::MazeOutputs(const MazeInput& input, std::optional<Method> method, const Arguments& arguments,
                         Console& console)
    : input_(input), arguments_(arguments), console_(console) {
  const grid::Map& map = input.reading.map;
  if (wants_trace(arguments)) tracer_.emplace(*method, map.cols());
  if (wants(arguments, "gif")) for_gif_.emplace(show::Zoom(map.rows(), map.cols(), show::Zoom::largest_moving));
  if (arguments.watch) for_terminal_.emplace(show::terminal_zoom(map, console.screen_style()));
}

void MazeOutputs::operator()(EventKind what, const event::Visit<grid::Cell>& visit) {
  if (tracer_) (*tracer_)(what, visit);
  if (for_gif_) (*for_gif_)(what, visit);
  if (for_terminal_) (*for_terminal_)(what, visit);
}

void MazeOutputs::finish(const show::Journey& journey) {
  const show::Maze maze = input_.maze();
  const grid::Map& map = input_.reading.map;
  const show::Shown search{tracer_ ? tracer_->finish(journey.route) : show::Trace{},
                           show::verdict_of(journey, input_.units, {})};
  note_if_cut(search.trace, console_);
  write_outputs(arguments_, console_, [&](show::Output& out, std::string_view kind) {
    if (kind == "html") return show::write_page(out, maze, journey, input_.units, {&search, 1});
    if (kind == "trace.json") return show::write_posthoc(out, search.trace, map.cols(), journey.goal);
    if (kind == "gif")
      return show::write_gif(out, show::animate(show::MazeScene(maze, for_gif_->zoom), *for_gif_, journey));
    const show::MazeScene scene(maze, show::Zoom(map.rows(), map.cols(), show::Zoom::largest_still));
    const show::CentreLine line = scene.line_of(journey.route);
    show::Drawing drawing = scene.drawing();
    scene.add_line(drawing, line);
    scene.add_ends(drawing, journey.start, journey.goal, line.corridor);
    write_drawing(out, kind, drawing);
  });
  if (!for_terminal_) return;
  Projector projector(arguments_, console_);
  show::watch(maze, *for_terminal_, journey, console_.screen_style(), std::ref(projector));
}

}  // namespace fewest::cli
