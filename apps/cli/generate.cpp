#include <fewest/grid/generate.hpp>

#include <fmt/format.h>

#include <random>

#include <fewest/search/error.hpp>

#include "cli/board_input.hpp"
#include "cli/commands.hpp"
#include "draw/solution_text.hpp"
#include "tiles/generate.hpp"

namespace fewest::cli {
namespace {

void print_maze(const grid::Map& map, std::uint64_t seed, bool json, show::Output& out) {
  const auto for_each_row = [&](auto take) {
    std::string text(map.cols(), ' ');
    for (int row = 0; row < map.rows(); ++row) {
      for (int col = 0; col < map.cols(); ++col) text[col] = map.is_open({row, col}) ? '.' : '#';
      take(text);
    }
  };
  if (json) return show::Record(out).add("status", "complete").add("seed", seed).add_list("maze", for_each_row).end();
  for_each_row([&](const std::string& text) { out.print("{}\n", text); });
}

void print_board(const tiles::Board& board, std::uint64_t seed, bool json, show::Output& out) {
  const auto rows = show::rows_of(board);
  if (json) return show::Record(out).add("status", "complete").add("seed", seed).add("board", rows).end();
  for (const auto& row : rows)
    out.print("{:{}}\n", fmt::join(row, " "), std::to_string(board.tiles().size() - 1).size());
}

}  // namespace

ExitCode generate(const Arguments& arguments, Console& console) {
  const std::vector<std::string>& words = arguments.words;
  if (words.size() != 2 || (words[0] != "maze" && words[0] != "puzzle"))
    throw Error("generate needs 'maze RxC' or 'puzzle RxC'");
  const tiles::Shape size = parse_size(words[1]);
  const std::uint64_t seed = arguments.seed.value_or(std::random_device()());
  if (words[0] == "maze") {
    if (arguments.goal) throw Error("--goal is for puzzles");
    const grid::Recipe recipe{size.rows, size.cols, arguments.kind.value_or(grid::MapKind::perfect), seed,
                              arguments.density};
    print_maze(grid::generate(recipe), seed, arguments.json, console.out);
  } else {
    if (arguments.kind || arguments.density) throw Error("--kind and --density are for mazes");
    support::Random random(seed);
    print_board(tiles::random_board(goal_for(size, arguments), random), seed, arguments.json, console.out);
  }
  return success;
}

}  // namespace fewest::cli
