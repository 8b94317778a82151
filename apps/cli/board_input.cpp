#include "cli/board_input.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include <fewest/search/error.hpp>

#include "io/line_reader.hpp"

namespace fewest::cli {
namespace {

constexpr const char* standard_input = "standard input";

bool is_standard_input(std::span<const std::string> words) {
  if (words.empty() && isatty(STDIN_FILENO) != 0)
    throw Error(R"(a board is needed, such as "8 6 7/2 5 4/3 0 1", or a file)");
  return words.empty() || (words.size() == 1 && words[0] == "-");
}

// A file that is there, or a name that could only be one.
bool is_file(std::span<const std::string> words) {
  std::error_code absent;
  if (words.size() != 1 || std::filesystem::exists(words[0], absent)) return words.size() == 1;
  return words[0].find_first_of(" ,[") == std::string::npos &&
         std::ranges::count_if(io::lower_case(words[0]), [](char c) { return c > 'f' && c <= 'z' && c != 'x'; }) > 0;
}

// Unquoted tiles make one line; quoted rows or boards make a line each.
std::string typed(std::span<const std::string> words) {
  const bool quoted =
      std::ranges::all_of(words, [](const std::string& word) { return word.find_first_of(" /") != std::string::npos; });
  return fmt::format("{}", fmt::join(words, quoted ? "\n" : " "));
}

tiles::Reading reading_of(std::span<const std::string> words, const tiles::ReadOptions& options) {
  if (!is_standard_input(words))
    return is_file(words) ? tiles::read(words[0], options) : tiles::parse(typed(words), options);
  io::Source source(platform::InputFile(platform::InputFile::StandardInput{}), standard_input);
  return io::read_boards(source, options);
}

}  // namespace

tiles::Board goal_for(tiles::Shape shape, const Arguments& arguments) {
  const std::string goal = arguments.goal.value_or("last");
  const std::string name = io::lower_case(goal);
  if (name == "last") return tiles::Board(shape, tiles::Goal::last);
  if (name == "first") return tiles::Board(shape, tiles::Goal::first);
  if (name == "spiral") return tiles::Board(shape, tiles::Goal::spiral);
  try {
    std::error_code absent;
    if (std::ranges::none_of(goal, io::is_digit) && !std::filesystem::exists(goal, absent))
      throw Error("it must be last, first, spiral or a board");
    return reading_of({&goal, 1}, {.size = shape}).boards[0];
  } catch (const Error& fault) {
    throw Error(fmt::format("--goal: {}", fault.what()));
  }
}

BoardInput read_board(std::span<const std::string> words, const Arguments& arguments, Console& console) {
  const tiles::Reading reading = reading_of(words, {.size = arguments.size});
  for (const std::string& warning : reading.warnings) console.note("warning: " + warning);
  const tiles::Board& board = reading.boards[0];
  const std::string name = !is_standard_input(words) && is_file(words)
                               ? std::filesystem::path(words[0]).filename().string()
                               : fmt::format("{}x{} sliding puzzle", board.shape().rows, board.shape().cols);
  if (reading.boards.size() == 1) return {board, goal_for(board.shape(), arguments), reading.description, name};
  if (arguments.goal)
    throw Error("the input has a second board, which is its goal: leave out --goal, or give --batch to solve both");
  return {board, reading.boards[1], reading.description, name};
}

void read_batch(const Arguments& arguments, const std::function<bool(const io::BoardStream::Item&)>& take) {
  const bool piped = is_standard_input(arguments.words);
  const bool filed = !piped && is_file(arguments.words);
  const std::string name = filed ? arguments.words[0] : std::string(piped ? standard_input : "");
  io::BoardStream stream(name, {.size = arguments.size});
  bool going = true;
  std::size_t boards = 0;
  const auto drain = [&] {
    for (; going && !stream.ready.empty(); stream.ready.pop_front(), ++boards) going = take(stream.ready.front());
    return going;
  };
  const auto add = [&](const io::Line& line) {
    stream.add(line);
    return drain();
  };
  if (piped) {
    io::for_each_line(platform::InputFile(platform::InputFile::StandardInput{}), name, add);
  } else if (filed) {
    io::for_each_line(name, add);
  } else {
    const std::string text = typed(arguments.words);
    io::Source source(text, name);
    io::make_plain(source);
    for (const io::Line& line : io::lines_of(source)) add(line);
  }
  stream.finish();
  drain();
  if (boards == 0) throw Error(io::located(name, 0, "it is empty: there is no board"));
}

std::filesystem::path cache_folder() {
  const auto folder = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  if (!folder("FEWEST_CACHE").empty()) return folder("FEWEST_CACHE");
  if (folder("XDG_CACHE_HOME").is_absolute()) return folder("XDG_CACHE_HOME") / "fewest";
  return folder("HOME").empty() ? "" : folder("HOME") / ".cache" / "fewest";
}

}  // namespace fewest::cli
