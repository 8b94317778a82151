#include "cli/print/textbook.hpp"

#include <algorithm>
#include <vector>

#include "cli/print/solution.hpp"

namespace fewest::cli {

TextbookMaze::TextbookMaze(Output& out, const grid::Map& map)
    : out_(out), line_length_(static_cast<std::size_t>(map.cols()) * 2 + 1) {
  for (int row = 0; row < map.rows(); ++row) {
    for (int col = 0; col < map.cols(); ++col) grid_ += map.is_open({row, col}) ? "0 " : "1 ";
    grid_ += '\n';
  }
  grid_ += "*********\n";
}

void TextbookMaze::operator()(EventKind kind, const event::Visit<grid::Cell>& visit) {
  if (kind == EventKind::reached)
    grid_[visit.state.row * line_length_ + static_cast<std::size_t>(visit.state.col) * 2] = '2';
  if (kind == EventKind::expanded) out_.write(grid_);
}

void TextbookMaze::finish(const grid::Route& route) {
  if (!route) return out_.write("No path!\n");
  std::vector<grid::Cell> cells = route.cells();
  std::ranges::reverse(cells);
  for (const grid::Cell cell : cells) out_.print("({}, {})\n", cell.row, cell.col);
}

void print_textbook(Output& out, const tiles::Solution& solution) {
  out.print("{}\n", solution ? solution.cost : -1);
  print_boards(out, solution);
}

}  // namespace fewest::cli
