#include <algorithm>

#include <fewest/search/error.hpp>

#include "cli/board_input.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/puzzle_outputs.hpp"
#include "cli/teamwork.hpp"
#include "draw/outcome.hpp"
#include "draw/solution_text.hpp"
#include "draw/textbook.hpp"
#include "tiles/plain.hpp"
#include "tiles/planes.hpp"

namespace fewest::cli {
namespace {

class Puzzles {
 public:
  Puzzles(const Arguments& arguments, Console& console)
      : arguments_(arguments),
        console_(console),
        method_(plain_method(arguments, true)),
        teamwork_(arguments, console.team) {
    if (arguments.all && arguments.quick) throw Error("--all and --quick cannot be combined");
    if (method_ && (arguments.all || arguments.quick))
      throw Error(fmt::format("{} has its own method: leave out --algorithm, --visited and --print textbook",
                              arguments.all ? "--all" : "--quick"));
  }

  ExitCode answer(const BoardInput& input) {
    show::Trace trace;
    const tiles::Solution solution = solve(input.board, input.goal, trace);
    show_puzzle(input, solution, std::move(trace), arguments_, console_);
    if (solution.status != Status::unreachable)
      for (const std::string& note : solution.notes) console_.note(note);
    const ExitCode code = exit_code(solution.status);
    const bool textbook = arguments_.print == Print::textbook && !arguments_.json && code <= no_answer;
    if (textbook) {
      show::print_textbook(console_.out, solution);
    } else {
      print(solution);
    }
    console_.out.flush();
    return textbook ? success : code;
  }

 private:
  tiles::Solution solve(const tiles::Board& board, const tiles::Board& goal, show::Trace& trace) {
    Task task(arguments_, console_);
    Options& options = task.options;
    if (board.shape().cells() > tiles::max_table_cells && !arguments_.max_time && arguments_.print != Print::textbook)
      options.max_time = patience_seconds;
    const bool traced = wants_trace(arguments_) || arguments_.watch;
    const auto plainly = [&](Method method) {
      show::Tracer tracer(method);
      tiles::Solution solution = tiles::solve_plainly(board, goal, method, options,
                                                      traced ? std::ref(tracer) : tiles::Watcher{}, arguments_.metric);
      if (traced) trace = tracer.finish(solution, arguments_.metric);
      return solution;
    };
    if (method_) return plainly(*method_);

    tiles::Solution solution = teamwork_.solve(board, goal, options);
    if (!traced || !solution || arguments_.all || arguments_.quick) return solution;

    // The tuned search has no events. Show a plain one instead, if one is small enough to show whole.
    options.max_nodes = std::min<std::uint64_t>(options.max_nodes, show::Tracer::most_tiles / 2 / board.tiles().size());
    for (const Algorithm algorithm : {Algorithm::bfs, Algorithm::astar})
      if (tiles::Solution plain = plainly({algorithm}); plain && !trace.cut) return plain;
    trace = {};
    return solution;
  }

  void print(const tiles::Solution& solution) {
    show::Output& out = console_.out;
    if (arguments_.json) {
      show::Record record(out);
      show::add_solution(record, solution);
      return record.end();
    }
    if (arguments_.print == Print::summary)
      return show::print_summary(out, solution, arguments_.notation,
                                 arguments_.batch ? show::Style{.width = 0} : console_.style);
    if (!solution) console_.note(show::why_not(solution));
    if (arguments_.print == Print::path) return show::print_boards(out, solution);
    // In a batch, each board has its line.
    if (!solution.start) return out.write(arguments_.batch ? "-1\n" : "");
    if (arguments_.print == Print::length) return out.print("{}\n", solution.cost);
    show::print_moves(out, solution, arguments_.notation);
  }

  const Arguments& arguments_;
  Console& console_;
  std::optional<Method> method_;
  Teamwork teamwork_;
};

}  // namespace

ExitCode puzzle(const Arguments& arguments, Console& console) {
  require_outputs(arguments, {"png", "svg", "gif", "html", "trace.json"});
  if (arguments.batch && !arguments.outputs.empty()) throw Error("-o draws one board: leave out --batch");
  Puzzles puzzles(arguments, console);
  const bool for_people = arguments.print == Print::summary && !arguments.json;
  if (!arguments.batch) {
    const BoardInput input = read_board(arguments.words, arguments, console);
    if (for_people) console.out.print("Read {}.\n", input.description);
    return puzzles.answer(input);
  }

  ExitCode worst = success;
  std::size_t number = 0;
  read_batch(arguments, [&](const io::BoardStream::Item& item) {
    if (for_people) console.out.print("Board {}. ", ++number);
    try {
      if (!item.board) throw Error(item.fault);
      worst = std::max(worst, puzzles.answer({*item.board, goal_for(item.board->shape(), arguments), {}, {}}));
    } catch (const Error& fault) {
      if (!arguments.json) console.out.write(for_people ? "Not a board.\n" : "-1\n");
      worst = std::max(worst, console.fail(bad_input, fault.what()));
    }
    return !Task::was_cancelled();
  });
  return worst;
}

}  // namespace fewest::cli
