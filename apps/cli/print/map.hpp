// A map in characters.
#pragma once

#include <functional>
#include <string_view>

#include <fewest/grid/map.hpp>

#include "cli/terminal/output.hpp"

namespace fewest::cli {

// A taller map or field is not printed, because it would scroll far out of sight.
inline constexpr int most_rows_printed = 120;

// One character and its ink.
struct Glyph {
  std::string_view text;
  std::string_view ink;
};

inline constexpr Glyph start_glyph{"S", ink::bold_green};
inline constexpr Glyph goal_glyph{"G", ink::bold_magenta};

// The arrow for a step from a cell to its neighbour.
std::string_view arrow_between(grid::Cell from, grid::Cell to, const Style& style);

// Prints the walls and any weights, with their key, and in a cell's place any glyph that `glyph_at(cell)` gives. If
// there is room, a cell is two columns wide, so that it looks square.
void print_map(Output& out, const grid::Map& map, const std::function<Glyph(grid::Cell)>& glyph_at);

}  // namespace fewest::cli
