#include "tiles/heuristic.hpp"

#include <algorithm>

namespace fewest::tiles {
namespace {

View::Step step_of(Shape shape, const Symmetry& symmetry, int blank, int cell) {
  const int from = symmetry.of_cell(shape, cell);
  const int to = symmetry.of_cell(shape, blank);
  View::Step step{.flip = only(from) | only(to),
                  .cell = static_cast<std::uint8_t>(cell),
                  .blank = static_cast<std::uint8_t>(from),
                  .sign = static_cast<std::int16_t>(from < to ? 1 : -1)};
  step.passed.fill(static_cast<std::uint8_t>(blank));
  std::size_t count = 0;
  for (int other = 0; other < shape.cells(); ++other) {
    const int seen = symmetry.of_cell(shape, other);
    if (std::min(from, to) < seen && seen < std::max(from, to))
      step.passed.at(count++) = static_cast<std::uint8_t>(other);
  }
  return step;
}

}  // namespace

Heuristic::Heuristic(const Puzzle& puzzle, const std::vector<Tables>& partitions) : puzzle_(puzzle) {
  std::vector<Symmetry> symmetries = puzzle.symmetries();
  symmetries.resize(std::min<std::size_t>(symmetries.size(), 2));
  for (const Tables& tables : partitions)
    for (const Symmetry& symmetry : symmetries) add_view(symmetry, tables);
}

void Heuristic::add_view(const Symmetry& symmetry, const Tables& tables) {
  const Shape shape = puzzle_.shape;
  View& view = views_.emplace_back();
  for (int blank = 0; blank < shape.cells(); ++blank)
    for (const Move move : all_moves)
      if (const int cell = neighbour(shape, blank, move); cell >= 0)
        view.steps[blank * 4 + move] = step_of(shape, symmetry, blank, cell);

  for (const auto& table : tables) {
    const Orders& orders = table->planes().orders();
    std::vector<std::pair<int, int>> members;  // Each tile, and its number in the pattern.
    for (int tile = 0; tile < shape.cells(); ++tile)
      if (const int seen = symmetry.of_cell(shape, tile); (table->pattern() & only(seen)) != 0)
        members.emplace_back(tile, table->number_of(seen));
    for (const auto& [tile, number] : members) {
      view.tiles[tile] = {&table->planes(), table->words(), static_cast<std::uint32_t>(orders.words()),
                          static_cast<std::uint32_t>(patterns_.size())};
      // Only the larger tile's digit changes: it counts the smaller tiles before it.
      for (const auto& [other, other_number] : members) {
        const auto weight = static_cast<int>(orders.weight(std::max(number, other_number)));
        view.passing[tile][other] = static_cast<std::int16_t>(number > other_number ? weight : -weight);
      }
    }
    patterns_.push_back({table, symmetry, views_.size() - 1});
  }
}

Heuristic::Reading Heuristic::read(const Position& position) const {
  const Shape shape = puzzle_.shape;
  Reading reading{.slots = {}, .distances = std::vector<int>(views_.size())};
  for (const auto& [table, symmetry, view] : patterns_) {
    std::array<int, max_table_cells> turned{};
    for (int cell = 0; cell < shape.cells(); ++cell)
      turned[symmetry.of_cell(shape, cell)] = symmetry.of_cell(shape, position.tiles[cell]);
    CellSet cells = 0;
    std::vector<int> order;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      if ((table->pattern() & only(turned[cell])) == 0) continue;
      cells |= only(cell);
      order.push_back(table->number_of(turned[cell]));
    }
    const int distance = table->distance(cells, symmetry.of_cell(shape, position.blank), order);
    reading.slots.push_back({cells, static_cast<std::uint16_t>(table->planes().orders().bit_of(order)),
                             static_cast<std::uint16_t>(distance)});
    reading.distances[view] += distance;
  }
  reading.estimate = std::ranges::max(reading.distances);
  return reading;
}

}  // namespace fewest::tiles
