#include "cli/input/board_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/arguments/values.hpp"
#include "cli/input/source.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

bool names_standard_input(std::span<const std::string> words) {
  return words.empty() || (words.size() == 1 && words[0] == "-");
}

bool is_there(const std::string& file) {
  std::error_code absent;
  return std::filesystem::exists(file, absent);
}

// A file that is there, or a name that could only be one: a typed board's letters are hexadecimal digits, or x.
bool names_a_file(std::span<const std::string> words) {
  if (words.size() != 1 || names_standard_input(words)) return false;
  if (is_there(words[0])) return true;
  const bool has_separators = words[0].find_first_of(" ,[") != std::string::npos;
  const auto is_no_tile = [](char letter) { return letter > 'f' && letter <= 'z' && letter != 'x'; };
  return !has_separators && std::ranges::any_of(support::lower_case(words[0]), is_no_tile);
}

// Unquoted tiles make one line. Quoted rows or boards make a line each.
std::string typed_text(std::span<const std::string> words) {
  const auto has_several_tiles = [](const std::string& word) { return word.find_first_of(" /") != std::string::npos; };
  return fmt::format("{}", fmt::join(words, std::ranges::all_of(words, has_several_tiles) ? "\n" : " "));
}

tiles::Reading read_boards(std::span<const std::string> words, const Arguments& arguments, Console& console) {
  const io::Input input = boards_in(words);
  const Task task(arguments, console);
  tiles::Reading reading =
      io::read_board(input, {.size = arguments.size, .budgets = reading_options(task, names_standard_input(words))});
  require_complete(reading.status, input.name());
  return reading;
}

std::string title_of(tiles::Shape shape) { return fmt::format("{}x{} sliding puzzle", shape.rows, shape.cols); }

BoardInput scrambled_goal(std::span<const std::string> words, const Arguments& arguments, Console& console) {
  if (!words.empty())
    throw Error(ErrorCode::ambiguous, "there is a board as well as a scramble",
                {{.option = "scramble", .leave_out = true}});
  if (!arguments.size)
    throw Error(ErrorCode::ambiguous, "a scramble does not show the board's size", {{"size", "RxC"}});
  const tiles::Shape shape = *arguments.size;
  const tiles::PartialGoal goal = goal_for(shape, arguments, console);
  try {
    const auto moves = read_moves(arguments.scramble.value(), "", arguments, console);
    return {{tiles::scramble(goal.example(), moves, arguments.metric), goal, arguments.metric},
            fmt::format("a scramble of a {}x{} board", shape.rows, shape.cols),
            title_of(shape)};
  } catch (const Error& fault) {
    throw in_flag("--scramble", fault);
  }
}

}  // namespace

io::Input boards_in(std::span<const std::string> words) {
  if (words.empty() && platform::is_terminal(platform::StandardStream::input))
    throw Error(R"(a board is needed, such as "8 6 7/2 5 4/3 0 1", or a file)");
  if (names_standard_input(words)) return io::Input::standard_input();
  return names_a_file(words) ? io::Input::file(words[0]) : io::Input::text(typed_text(words));
}

tiles::PartialGoal goal_for(tiles::Shape shape, const Arguments& arguments, Console& console) {
  if (!arguments.goal) return tiles::Board(shape);
  const std::string& goal = *arguments.goal;
  if (const std::optional<tiles::PartialGoal> named = io::goal_named(goal, shape)) return *named;
  try {
    // A word that is neither a file nor has a digit is more likely a misspelt name of a goal.
    const bool has_digits = goal.find_first_of("0123456789") != std::string::npos;
    if (!names_a_file({&goal, 1}) || !(is_there(goal) || has_digits)) return io::parse_goal(goal, shape);
    const Task task(arguments, console);
    const io::GoalReading reading = io::read_goal(io::Input::file(goal), shape, reading_options(task, false));
    require_complete(reading.status, goal);
    return reading.goal.value();
  } catch (const Error& fault) {
    throw in_flag("--goal", fault);
  }
}

std::vector<tiles::WrittenMove> read_moves(const std::string& word, const std::string& name, const Arguments& arguments,
                                           Console& console) {
  std::error_code absent;
  const bool is_typed = word != "-" && !std::filesystem::is_regular_file(word, absent);
  const io::Input input = is_typed ? io::Input::text(word, name) : file_or_standard_input(word);
  const Task task(arguments, console);
  io::MoveReading reading = io::read_moves(input, arguments.notation, reading_options(task, word == "-"));
  require_complete(reading.status, input.name());
  return std::move(reading.moves);
}

BoardInput read_board(std::span<const std::string> words, const Arguments& arguments, Console& console) {
  if (arguments.scramble) return scrambled_goal(words, arguments, console);
  const tiles::Reading reading = read_boards(words, arguments, console);
  for (const Diagnostic& warning : reading.diagnostics) console.warn(warning);
  if (reading.goal_advice && !arguments.goal) console.warn(*reading.goal_advice);
  const bool has_own_goal = reading.boards.size() > 1;
  if (has_own_goal && arguments.goal) {
    throw Error(ErrorCode::ambiguous, "the input has a second board, which is its goal",
                {{.option = "goal", .leave_out = true}, {.option = "batch", .purpose = "to solve both"}});
  }
  const tiles::Board& board = reading.boards[0];
  const tiles::Shape shape = board.shape();
  return {{board, has_own_goal ? reading.boards[1] : goal_for(shape, arguments, console), arguments.metric},
          reading.description,
          names_a_file(words) ? std::filesystem::path(words[0]).filename().string() : title_of(shape)};
}

}  // namespace fewest::cli
