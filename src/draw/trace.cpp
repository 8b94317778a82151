#include "draw/trace.hpp"

#include "grid/waypoints.hpp"
#include "tiles/moves.hpp"

namespace fewest::show {

std::uint32_t Tracer::number_of(const tiles::Board& board) {
  const std::u16string tiles(board.tiles().begin(), board.tiles().end());
  const auto [entry, is_new] = numbers_.try_emplace(tiles, numbers_.size());
  if (is_new) trace_.boards.insert(trace_.boards.end(), tiles.begin(), tiles.end());
  return entry->second;
}

Trace Tracer::finish(const grid::Route& route) {
  trace_.status = route.status;
  grid::for_each_cell(route.waypoints, [&](grid::Cell cell) { trace_.path.push_back(number_of(cell)); });
  return std::move(trace_);
}

Trace Tracer::finish(const tiles::Solution& solution, tiles::Metric metric) {
  trace_.status = solution.status;
  if (auto board = solution.start) {
    std::size_t step = 0;
    for (const std::size_t start : tiles::move_starts(metric, solution.moves)) {
      while (step < start) board->slide(solution.moves[step++]);
      trace_.path.push_back(number_of(*board));
    }
  }
  return std::move(trace_);
}

}  // namespace fewest::show
