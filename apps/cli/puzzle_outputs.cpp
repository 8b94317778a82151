#include "cli/puzzle_outputs.hpp"

#include "cli/outputs.hpp"
#include "cli/projector.hpp"
#include "draw/page.hpp"
#include "draw/posthoc.hpp"
#include "draw/solution_text.hpp"

namespace fewest::cli {

show::Play play_of(const BoardInput& input, const tiles::Solution& solution, const Arguments& arguments) {
  return {input.name, input.board, input.goal, solution.moves, arguments.metric};
}

void show_puzzle(const BoardInput& input, const tiles::Solution& solution, show::Trace trace,
                 const Arguments& arguments, Console& console) {
  const show::Play play = play_of(input, solution, arguments);
  const show::Shown search{std::move(trace), show::verdict_of(solution, {})};
  if (wants_trace(arguments)) note_if_cut(search.trace, console);
  write_outputs(arguments, console, [&](show::Output& out, std::string_view kind) {
    if (kind == "html")
      return show::write_page(out, play, search.verdict, {&search, search.trace.events.empty() ? 0U : 1U});
    if (kind == "trace.json") return show::write_posthoc(out, search.trace, play);
    if (kind == "gif") return show::write_gif(out, show::animate(play));
    write_drawing(out, kind, show::draw_play(play));
  });
  if (!arguments.watch) return;
  Projector projector(arguments, console);
  show::watch(search.trace, play, console.screen_style(), std::ref(projector));
}

}  // namespace fewest::cli
