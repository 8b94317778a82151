// fewest check: someone's solution, replayed.
#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/input/board_input.hpp"
#include "cli/input/source.hpp"
#include "cli/print/review.hpp"

namespace fewest::cli {
namespace {

std::vector<tiles::WrittenMove> moves_in(const std::string& word, const Arguments& arguments, Console& console) {
  std::error_code absent;
  const bool is_typed = word != "-" && !std::filesystem::is_regular_file(word, absent);
  const io::Input input = is_typed ? io::Input::text(word, "the moves") : file_or_standard_input(word);
  const Task task(arguments, console);
  io::MoveReading reading = io::read_moves(input, arguments.notation, reading_options(task, word == "-"));
  require_complete(reading.status, input.name());
  return std::move(reading.moves);
}

}  // namespace

ExitCode check(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& words = arguments.words;
  if (words.size() != 2) throw Error("check needs a board and its moves, each in quotes (see fewest check --help)");
  if (words[0] == "-" && words[1] == "-") throw Error("only one of the board and the moves can be standard input");
  const draw::Puzzle problem = read_board(std::span(words).first(1), arguments, console).puzzle;
  const std::vector<tiles::WrittenMove> moves = moves_in(words[1], arguments, console);

  const Task task(arguments, console);
  const tiles::Review review = tiles::review(problem.board, problem.goal, moves, solver_settings(arguments),
                                             task.for_a_search(patience_seconds));

  if (arguments.json) {
    Record record(console.out);
    add_review(record, review);
    record.end();
  } else {
    print_summary(console.out, review);
  }
  for (const Diagnostic& advice : review.diagnostics) console.note(advice);
  return review.solved ? success : no_answer;
}

}  // namespace fewest::cli
