#include "draw/solution_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "draw/outcome.hpp"
#include "tiles/moves.hpp"

namespace fewest::show {
namespace {

constexpr std::size_t most_cells_drawn = 1400;

constexpr std::size_t most_steps_listed = 2000;
constexpr std::size_t most_solutions_listed = 100;

std::vector<int> tiles_slid(tiles::Board board, std::string_view steps) {
  std::vector<int> slid;
  for (const char step : steps) slid.push_back(board.slide(step));
  return slid;
}

std::string written(const tiles::Board& board, std::string_view steps, tiles::Notation notation) {
  if (notation == tiles::Notation::blank) return std::string(steps);
  if (notation == tiles::Notation::numbers) return fmt::format("{}", fmt::join(tiles_slid(board, steps), " "));
  std::string text;
  while (!steps.empty()) {
    const std::size_t run = std::min(steps.find_first_not_of(steps[0]), steps.size());
    text += tiles::move_letters[tiles::opposite(static_cast<tiles::Move>(tiles::move_letters.find(steps[0])))];
    if (run > 1) text += std::to_string(run);
    steps.remove_prefix(run);
  }
  return text;
}

void print_steps(Output& out, const tiles::Solution& solution, tiles::Notation notation, const Style& style) {
  constexpr std::array<std::string_view, 3> leads{"The blank goes", "The tiles go", "The tiles slid"};
  const std::string_view lead = leads[static_cast<std::size_t>(notation)];
  if (solution.moves.size() > most_steps_listed || solution.solutions.size() > most_solutions_listed)
    return out.write("--print moves lists them.\n");
  if (solution.solutions.size() > 1) {
    out.print("{}:\n", lead);
    return print_moves(out, solution, notation);
  }
  out.print("{}: {}\n", lead, written(*solution.start, solution.moves, notation));
  if (style.width == 0 || solution.moves.size() * solution.start->tiles().size() > most_cells_drawn) return;
  if (notation != tiles::Notation::numbers)
    out.print("{}: {}\n", leads.back(), written(*solution.start, solution.moves, tiles::Notation::numbers));
  out.write("\n");
  draw_boards(out, solution.boards(), style);
}

}  // namespace

std::string why_not(const tiles::Solution& solution) {
  if (solution.status != Status::unreachable) return std::string(why_not(solution.status));
  return "the board cannot be solved" + (solution.notes.empty() ? "" : ": " + solution.notes.front());
}

void add_solution(Record& record, const tiles::Solution& solution) {
  record.add_outcome(solution.status, solution.algorithm, solution.stats);
  if (!solution) record.add("message", why_not(solution));
  if (solution.start) {
    record.add("length", solution.cost).add("cost", solution.cost).add("optimal", solution.optimal);
    record.add("moves", solution.moves).add("tiles", tiles_slid(*solution.start, solution.moves));
  }
  if (!solution.solutions.empty())
    record.add("solution_count", solution.solutions.size()).add("solutions", solution.solutions);
  if (solution.status != Status::unreachable) record.add("lower_bound", solution.lower_bound);
}

std::string verdict_of(const tiles::Solution& solution, const Style& style) {
  if (solution.status == Status::unreachable) return sentence(why_not(solution));
  const std::string stopped = solution ? "" : sentence(why_not(solution)) + "\n";
  const std::string length = style.paint(support::counted(solution.cost, "move"), "1");
  if (!solution.solutions.empty())
    return fmt::format("{}{}{}, of {}.", stopped, solution ? "" : "At least ",
                       support::counted(solution.solutions.size(), "shortest solution"), length);
  if (solution.optimal) return fmt::format("Shortest solution: {}.", length);
  return fmt::format("{}{}Every solution has at least {}.", stopped,
                     solution.start ? fmt::format("A solution, not proven shortest: {}. ", length) : "",
                     support::counted(solution.lower_bound, "move"));
}

void print_summary(Output& out, const tiles::Solution& solution, tiles::Notation notation, const Style& style) {
  out.print("{}\n", verdict_of(solution, style));
  if (solution.status == Status::unreachable) return;
  if (!solution.moves.empty()) print_steps(out, solution, notation, style);
  out.print("{}\n", effort(solution.algorithm, solution.stats));
}

void print_moves(Output& out, const tiles::Solution& solution, tiles::Notation notation) {
  for (const std::string& steps : solution.solutions.empty() ? std::span(&solution.moves, 1) : solution.solutions)
    out.print("{}\n", written(*solution.start, steps, notation));
}

void print_boards(Output& out, const tiles::Solution& solution) {
  if (!solution.start) return;
  tiles::Board board = *solution.start;
  const int cols = board.shape().cols;
  for (std::size_t step = 0; step <= solution.moves.size(); ++step) {
    if (step > 0) board.slide(solution.moves[step - 1]);
    for (int cell = 0; cell < board.shape().cells(); ++cell)
      out.print("{} {}", board.tiles()[cell], cell % cols == cols - 1 ? "\n" : "");
    out.write("\n");
  }
}

std::vector<std::span<const int>> rows_of(const tiles::Board& board) {
  const auto cols = static_cast<std::size_t>(board.shape().cols);
  std::vector<std::span<const int>> rows;
  for (std::size_t first = 0; first < board.tiles().size(); first += cols)
    rows.push_back(std::span(board.tiles()).subspan(first, cols));
  return rows;
}

void draw_boards(Output& out, std::span<const tiles::Board> boards, const Style& style) {
  if (boards.empty()) return;
  const tiles::Shape shape = boards[0].shape();
  const auto width = static_cast<int>(std::to_string(shape.cells() - 1).size()) + 1;
  const auto across = static_cast<std::size_t>(std::max(1, std::min(style.width, 100) / (width * shape.cols + 3)));
  for (std::size_t first = 0; first < boards.size(); first += across, out.write("\n")) {
    for (int row = 0; row < shape.rows; ++row, out.write("\n")) {
      for (std::size_t i = first; i < std::min(first + across, boards.size()); ++i) {
        out.write(i > first ? "   " : "");
        for (int cell = row * shape.cols; cell < (row + 1) * shape.cols; ++cell) {
          const int tile = boards[i].tiles()[cell];
          out.print("{:>{}}", tile == 0 ? "." : std::to_string(tile), width);
        }
      }
    }
  }
}

}  // namespace fewest::show
