// fewest check: someone's solution, replayed.
#include "cli/commands/commands.hpp"
#include "cli/input/board_input.hpp"
#include "cli/print/review.hpp"
#include "cli/terminal/task.hpp"

namespace fewest::cli {

ExitCode check(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& words = arguments.words;
  if (words.size() != (arguments.scramble ? 1U : 2U))
    throw Error("check needs a board or a --scramble, and then its moves, each in quotes (see fewest check --help)");
  if (arguments.scramble.value_or(words.front()) == "-" && words.back() == "-")
    throw Error("only one of the board and the moves can be standard input");
  const draw::Puzzle problem = read_board(std::span(words).first(words.size() - 1), arguments, console).puzzle;
  const std::vector<tiles::WrittenMove> moves = read_moves(words.back(), "the moves", arguments, console);

  const Task task(arguments, console);
  const tiles::Review review = tiles::check_moves(problem.board, problem.goal, moves, solver_settings(arguments),
                                                  task.for_a_search(patience_seconds));

  if (arguments.json) {
    Record record(console.out);
    add_review(record, review);
    record.end();
  } else {
    print_summary(console.out, review, {arguments.notation, arguments.metric});
  }
  for (const Diagnostic& advice : review.diagnostics) console.note(advice);
  return review.solved ? success : no_answer;
}

}  // namespace fewest::cli
