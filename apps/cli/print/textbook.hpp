// The output of the two classic teaching programs, byte for byte, from the generic engine's events.
#pragma once

#include <string>

#include <fewest/grid/router.hpp>
#include <fewest/search/events.hpp>
#include <fewest/search/method.hpp>
#include <fewest/tiles/solver.hpp>

#include "cli/terminal/output.hpp"

namespace fewest::cli {

// Prints the grid after each expansion: 0 open, 1 wall, 2 reached.
class TextbookMaze {
 public:
  TextbookMaze(Output& out, const grid::Map& map);

  void operator()(EventKind kind, const event::Visit<grid::Cell>& visit);

  // The route from the goal back to the start, or "No path!".
  void finish(const grid::Route& route);

 private:
  Output& out_;
  std::size_t line_length_;
  std::string grid_;  // The text to print, with two characters for each cell.
};

// The number of moves and every board, or -1.
void print_textbook(Output& out, const tiles::Solution& solution);

}  // namespace fewest::cli
