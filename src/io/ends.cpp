// The ends of a maze that does not mark them.
#include <algorithm>
#include <vector>

#include "io/formats.hpp"

namespace fewest::io {
namespace {

using grid::Cell;
using GapCells = std::vector<Cell>;

// The runs of open cells along a line, or round a ring.
std::vector<GapCells> gaps_in(const grid::Map& map, const std::vector<Cell>& cells, bool ring) {
  std::vector<GapCells> gaps;
  bool in_gap = false;
  for (const Cell cell : cells) {
    if (map.is_open(cell) && !in_gap) gaps.emplace_back();
    in_gap = map.is_open(cell);
    if (in_gap) gaps.back().push_back(cell);
  }
  if (ring && gaps.size() > 1 && in_gap && map.is_open(cells.front())) {
    gaps.front().insert(gaps.front().end(), gaps.back().begin(), gaps.back().end());
    gaps.pop_back();
  }
  std::ranges::sort(gaps, {}, [](const GapCells& gap) { return std::ranges::min(gap); });
  return gaps;
}

std::vector<Cell> row_of(const grid::Map& map, int row) {
  std::vector<Cell> cells(map.cols());
  for (int col = 0; col < map.cols(); ++col) cells[col] = {row, col};
  return cells;
}

}  // namespace

std::vector<std::vector<Cell>> outer_gaps(const grid::Map& map) {
  const int bottom = map.rows() - 1;
  std::vector<Cell> ring = row_of(map, 0);
  for (int row = 1; row <= bottom; ++row) ring.push_back({row, map.cols() - 1});
  for (int col = map.cols() - 2; col >= 0; --col) ring.push_back({bottom, col});
  for (int row = bottom - 1; row > 0; --row) ring.push_back({row, 0});
  std::vector<GapCells> gaps = gaps_in(map, ring, true);
  if (gaps.size() <= 2) return gaps;
  const std::vector<GapCells> above = gaps_in(map, row_of(map, 0), false);
  const std::vector<GapCells> below = gaps_in(map, row_of(map, bottom), false);
  return above.size() == 1 && below.size() == 1 ? std::vector{above[0], below[0]} : gaps;
}

void take_gaps_as_ends(grid::Reading& reading, std::vector<GapCells> gaps) {
  const bool marked = !reading.starts.empty() || !reading.goals.empty();
  std::vector<Cell>& known = reading.starts.empty() ? reading.goals : reading.starts;
  std::erase_if(gaps, [&](const GapCells& gap) { return std::ranges::find_first_of(gap, known) != gap.end(); });
  if (gaps.size() != (marked ? 1 : 2)) return;
  if (reading.starts.empty()) reading.starts = gaps.front();
  if (reading.goals.empty()) reading.goals = gaps.back();
  if (!marked) reading.ends_from = grid::EndsFrom::gaps;
}

void find_ends(grid::Reading& reading) {
  if (!reading.starts.empty() && !reading.goals.empty()) return;
  const grid::Map& map = reading.map;
  const Cell first = reading.to_map({0, 0});
  const Cell last = reading.in_rooms ? Cell{map.rows() - 2, map.cols() - 2} : Cell{map.rows() - 1, map.cols() - 1};
  const bool has_start = !reading.starts.empty();
  const bool has_goal = !reading.goals.empty();
  const bool taken = (has_start && reading.starts[0] == last) || (has_goal && reading.goals[0] == first);
  if (taken || !(has_start || map.is_open(first)) || !(has_goal || map.is_open(last)))
    return take_gaps_as_ends(reading, outer_gaps(map));
  if (!has_start) reading.starts = {first};
  if (!has_goal) reading.goals = {last};
  if (!has_start && !has_goal) reading.ends_from = grid::EndsFrom::corners;
}

}  // namespace fewest::io
