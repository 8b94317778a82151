#include "cli/print/map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace fewest::cli {
namespace {

// Heavier ground is darker. A few weights get a shade each, and more share them on a logarithmic scale.
class WeightShades {
 public:
  WeightShades(const grid::Map& map, const Style& style)
      : shades_(style.unicode ? Shades{" ", "░", "▒", "▓"} : Shades{" ", ",", ":", "%"}) {
    for (int row = 0; row < map.rows(); ++row)
      for (int col = 0; col < map.cols(); ++col)
        if (map.is_open({row, col})) weights_.push_back(map.weight({row, col}));
    std::ranges::sort(weights_);
    weights_.erase(std::unique(weights_.begin(), weights_.end()), weights_.end());
  }

  [[nodiscard]] std::string_view of(double weight) const {
    if (weights_.size() <= shades_.size()) return shades_.at(std::ranges::find(weights_, weight) - weights_.begin());
    const double share = std::log(weight / weights_.front()) / std::log(weights_.back() / weights_.front());
    return shades_[std::min(shades_.size() - 1, static_cast<std::size_t>(share * std::tuple_size_v<Shades>))];
  }

  // "Weights: blank 1; ░ 2 to 4; ▓ 9."
  void print_key(Output& out) const {
    if (weights_.size() < 2) return;
    for (auto first = weights_.begin(); first != weights_.end();) {
      const std::string_view shade = of(*first);
      const auto end = std::find_if(first, weights_.end(), [&](double weight) { return of(weight) != shade; });
      out.print("{} {} {:.6g}", first == weights_.begin() ? "Weights:" : ";", shade == " " ? "blank" : shade, *first);
      if (end - first > 1) out.print(" to {:.6g}", end[-1]);
      first = end;
    }
    out.write(".\n");
  }

 private:
  using Shades = std::array<std::string_view, 4>;

  Shades shades_;
  std::vector<double> weights_;  // Each once, in order.
};

}  // namespace

std::string_view arrow_between(grid::Cell from, grid::Cell to, const Style& style) {
  using Arrows = std::array<std::array<std::string_view, 3>, 3>;
  constexpr Arrows unicode{{{"↖", "↑", "↗"}, {"←", "", "→"}, {"↙", "↓", "↘"}}};
  constexpr Arrows ascii{{{"\\", "^", "/"}, {"<", "", ">"}, {"/", "v", "\\"}}};
  return (style.unicode ? unicode : ascii).at(to.row - from.row + 1).at(to.col - from.col + 1);
}

void print_map(Output& out, const grid::Map& map, const std::function<Glyph(grid::Cell)>& glyph_at) {
  const bool is_wide = map.cols() * 2 <= out.style().width;
  const std::string_view wall = out.style().unicode ? "█" : "#";
  const WeightShades shades(map, out.style());
  for (int row = 0; row < map.rows(); ++row) {
    std::string spaces;  // They are held back, so that no line ends with any.
    const auto put = [&](const Glyph& glyph) {
      if (glyph.text == " ") return spaces.push_back(' ');
      out.write(std::exchange(spaces, {}));
      glyph.ink.empty() ? out.write(glyph.text) : out.paint(glyph.text, glyph.ink);
    };
    for (int col = 0; col < map.cols(); ++col) {
      const Glyph ground{map.is_open({row, col}) ? shades.of(map.weight({row, col})) : wall, {}};
      const Glyph glyph = glyph_at({row, col});
      put(glyph.text.empty() ? ground : glyph);
      if (is_wide) put(ground);
    }
    out.write("\n");
  }
  shades.print_key(out);
}

}  // namespace fewest::cli
