#include "cli/print/map.hpp"

#include <array>
#include <string>
#include <utility>

namespace fewest::cli {

std::string_view arrow_between(grid::Cell from, grid::Cell to, const Style& style) {
  using Arrows = std::array<std::array<std::string_view, 3>, 3>;
  constexpr Arrows unicode{{{"↖", "↑", "↗"}, {"←", "", "→"}, {"↙", "↓", "↘"}}};
  constexpr Arrows ascii{{{"\\", "^", "/"}, {"<", "", ">"}, {"/", "v", "\\"}}};
  return (style.unicode ? unicode : ascii).at(to.row - from.row + 1).at(to.col - from.col + 1);
}

void print_map(Output& out, const grid::Map& map, const std::function<Glyph(grid::Cell)>& glyph_at) {
  const bool is_wide = map.cols() * 2 <= out.style().width;
  const std::string_view wall = out.style().unicode ? "█" : "#";
  for (int row = 0; row < map.rows(); ++row) {
    std::string spaces;  // They are held back, so that no line ends with any.
    const auto put = [&](const Glyph& glyph) {
      if (glyph.text == " ") return spaces.push_back(' ');
      out.write(std::exchange(spaces, {}));
      glyph.ink.empty() ? out.write(glyph.text) : out.paint(glyph.text, glyph.ink);
    };
    for (int col = 0; col < map.cols(); ++col) {
      const Glyph ground{map.is_open({row, col}) ? " " : wall, {}};
      const Glyph glyph = glyph_at({row, col});
      put(glyph.text.empty() ? ground : glyph);
      if (is_wide) put(ground);
    }
    out.write("\n");
  }
}

}  // namespace fewest::cli
