#include "draw/grid_drawing.hpp"

#include <array>
#include <map>

namespace fewest::show {

using grid::Cell;

bool fits(const grid::Map& map, const Style& style) { return map.cols() <= style.width && map.rows() <= 120; }

void draw_map(Output& out, const grid::Map& map, const Style& style, const std::function<Glyph(Cell)>& glyph_at) {
  const bool wide = map.cols() * 2 <= style.width;
  const std::string_view wall = style.unicode ? "█" : "#";
  for (Cell cell; cell.row < map.rows(); ++cell.row) {
    std::string line;
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
      const std::string_view ground = map.is_open(cell) ? " " : wall;
      const Glyph glyph = glyph_at(cell);
      line += glyph.text.empty() ? std::string(ground) : style.paint(glyph.text, glyph.colour);
      if (wide) line += ground;
    }
    out.print("{}\n", line.erase(line.find_last_not_of(' ') + 1));
  }
}

void draw_route(Output& out, const grid::Map& map, const grid::Waypoints& route, Cell start, Cell goal,
                const Style& style) {
  constexpr std::array<std::string_view, 9> arrows{"↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"};
  constexpr std::array<std::string_view, 9> plain{"\\", "^", "/", "<", "", ">", "/", "v", "\\"};
  std::map<Cell, Glyph> glyphs;
  Cell before = start;
  grid::for_each_cell(route, [&](Cell cell) {
    const Cell step = grid::heading(before, cell);
    glyphs[std::exchange(before, cell)] = {(style.unicode ? arrows : plain)[step.row * 3 + step.col + 4], "1;33"};
  });
  glyphs[start] = {"S", "1;32"};
  glyphs[goal] = {"G", "1;35"};
  draw_map(out, map, style, [&](Cell cell) { return glyphs.contains(cell) ? glyphs[cell] : Glyph{}; });
}

}  // namespace fewest::show
