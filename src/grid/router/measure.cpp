#include "grid/router/measure.hpp"

#include <algorithm>
#include <vector>

namespace fewest::grid {
namespace {

// The cells of a word that are open together with the cell to their right, the one below, or the whole square of four.
struct OpenShapes {
  std::uint64_t across, down, squares;

  OpenShapes(const BitGrid& open, const std::uint64_t* word) {
    const std::uint64_t* const below = word + open.row_words();
    across = *word & right_neighbours(word);
    down = *word & *below;
    squares = across & *below & right_neighbours(below);
  }
};

double mean_edges(const SubgoalGraph& graph) {
  constexpr std::uint64_t samples = 256;
  const std::vector<Cell>& cells = graph.cells();
  if (cells.empty()) return 0;
  std::size_t edges = 0;
  std::vector<Cell> neighbours;
  for (std::uint64_t i = 0; i < samples; ++i) {
    const auto middle_of_part = static_cast<std::size_t>((2 * i + 1) * cells.size() / (2 * samples));
    graph.find_neighbours(cells[middle_of_part], neighbours);
    edges += neighbours.size();
  }
  return static_cast<double>(edges) / samples;
}

}  // namespace

std::optional<Clutter> measure_clutter(const GridView& view, Meter& meter) {
  const auto jump_points = JumpLines::count_jump_points(view.open, view.diagonals, meter);
  if (!jump_points) return std::nullopt;
  if (view.diagonals != Diagonals::strict) return Clutter{*jump_points, view.diagonals != Diagonals::none};

  // A strict diagonal step needs an open square of four cells.
  std::uint64_t squares = 0;
  if (!for_each_word(view.open, meter,
                     [&](const std::uint64_t* word) { squares |= OpenShapes(view.open, word).squares; }))
    return std::nullopt;
  return Clutter{*jump_points, squares != 0};
}

std::optional<MapFacts> measure_map(const SubgoalGraph& graph, Meter& meter) {
  const BitGrid& open = graph.open();

  // By Euler's formula, the islands are about as many as the pairs of open neighbours, less the open
  // cells and the open squares.
  std::int64_t open_cells = 0;
  std::int64_t pairs_less_squares = 0;
  const bool finished = for_each_word(open, meter, [&](const std::uint64_t* word) {
    const OpenShapes shapes(open, word);
    open_cells += support::count_bits(*word);
    pairs_less_squares +=
        support::count_bits(shapes.across) + support::count_bits(shapes.down) - support::count_bits(shapes.squares);
  });
  if (!finished) return std::nullopt;
  return MapFacts{.cells = static_cast<double>(open.cells()),
                  .open_cells = static_cast<double>(open_cells),
                  .subgoals = static_cast<double>(graph.cells().size()),
                  .edges_per_subgoal = mean_edges(graph),
                  .islands = static_cast<double>(std::max<std::int64_t>(pairs_less_squares - open_cells, 0))};
}

}  // namespace fewest::grid
