#include <unistd.h>

#include <fewest/search/error.hpp>

#include "cli/board_input.hpp"
#include "cli/commands.hpp"
#include "draw/review_text.hpp"
#include "io/moves.hpp"
#include "tiles/moves.hpp"

namespace fewest::cli {
namespace {

std::vector<tiles::WrittenMove> moves_in(const std::string& word, tiles::Notation notation) {
  const auto read = [&](io::Source&& source) { return io::read_moves(source, notation); };
  std::error_code absent;
  if (word == "-") return read(io::Source(platform::InputFile(platform::InputFile::StandardInput{}), "standard input"));
  if (std::filesystem::is_regular_file(word, absent)) return read(io::Source(std::filesystem::path(word)));
  return read(io::Source(word, "the moves"));
}

// Letters may name the blank's direction or the tile's.
bool solves_the_other_way(const BoardInput& input, std::vector<tiles::WrittenMove> moves) {
  for (tiles::WrittenMove& move : moves)
    if (const std::size_t way = tiles::move_letters.find(move.direction); way != std::string_view::npos)
      move.direction = tiles::move_letters[tiles::opposite(static_cast<tiles::Move>(way))];
  return tiles::review(input.board, input.goal, moves, {}, {.max_nodes = 1}).solved;
}

}  // namespace

ExitCode check(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& words = arguments.words;
  if (words.size() != 2) throw Error("check needs a board and its moves, each in quotes (see fewest check --help)");
  if (words[0] == "-" && words[1] == "-") throw Error("only one of the board and the moves can be standard input");
  const BoardInput input = read_board(std::span(words).first(1), arguments, console);
  const std::vector<tiles::WrittenMove> moves = moves_in(words[1], arguments.notation);

  Task task(arguments, console);
  task.options.max_time = arguments.max_time.value_or(patience_seconds);
  const tiles::Review review = tiles::review(input.board, input.goal, moves, solver_settings(arguments), task.options);
  if (arguments.json) {
    show::Record record(console.out);
    show::add_review(record, review);
    record.end();
  } else {
    show::print_summary(console.out, review);
  }
  if (!review.solved && solves_the_other_way(input, moves))
    console.note(arguments.notation == tiles::Notation::tile
                     ? "they solve it as the blank's moves: give --notation blank"
                     : "they solve it as the tiles' moves: give --notation tile");
  return review.solved ? success : no_answer;
}

}  // namespace fewest::cli
