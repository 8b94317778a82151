#include "show/solution_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "show/outcome.hpp"

namespace fewest::show {
namespace {

constexpr std::size_t most_cells_drawn = 1400;

std::vector<int> tiles_slid(const tiles::Solution& solution) {
  std::vector<int> slid;
  if (auto board = solution.start)
    for (const char move : solution.moves) slid.push_back(board->slide(move));
  return slid;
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
    record.add("moves", solution.moves).add("tiles", tiles_slid(solution));
  }
  if (solution.status != Status::unreachable) record.add("lower_bound", solution.lower_bound);
}

void print_summary(Output& out, const tiles::Solution& solution, const Style& style) {
  if (!solution) out.print("{}\n", sentence(why_not(solution)));
  if (solution.status == Status::unreachable) return;
  const std::string length = style.paint(support::counted(solution.cost, "move"), "1");
  if (solution.optimal) {
    out.print("Shortest solution: {}.\n", length);
  } else if (solution.start) {
    out.print("A solution, not proven shortest: {}. Every solution has at least {}.\n", length, solution.lower_bound);
  } else {
    out.print("Every solution has at least {}.\n", support::counted(solution.lower_bound, "move"));
  }
  if (solution.start && !solution.moves.empty()) {
    out.print("The blank goes: {}\n", solution.moves);
    if (style.width > 0 && solution.moves.size() * solution.start->tiles().size() <= most_cells_drawn) {
      out.print("The tiles slid: {}\n\n", fmt::join(tiles_slid(solution), " "));
      draw_boards(out, solution.boards(), style);
    }
  }
  out.print("{}\n", effort(solution.algorithm, solution.stats));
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
