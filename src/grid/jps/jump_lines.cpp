#include "grid/jps/jump_lines.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace fewest::grid {
namespace {

using Word = std::uint64_t;

constexpr Cell mirrored(Cell cell) { return {cell.col, cell.row}; }

// The jump points in one word of a line: the cells that have a forced neighbour, which is a cell
// beside the line that can be reached no better than through them.
Word jump_points(const BitGrid& lines, Diagonals diagonals, const Word* here, bool forward) {
  const auto behind = [&](const Word* at) { return forward ? left_neighbours(at) : right_neighbours(at); };
  const auto ahead = [&](const Word* at) { return forward ? right_neighbours(at) : left_neighbours(at); };
  const Word* const above = here - lines.row_words();
  const Word* const below = here + lines.row_words();
  if (!cuts_corners(diagonals)) {
    // A route turns just after a wall beside the line has ended.
    const auto wall_has_ended = [&](const Word* side) { return *side & ~behind(side); };
    return *here & behind(here) & (wall_has_ended(above) | wall_has_ended(below));
  }
  // A route turns beside the wall's last cell, to cut its corner.
  const auto wall_is_ending = [&](const Word* side) { return ~*side & ahead(side); };
  const Word beside_a_wall = *here & (wall_is_ending(above) | wall_is_ending(below));
  return diagonals == Diagonals::cut ? beside_a_wall & behind(here) & ahead(here) : beside_a_wall;
}

}  // namespace

std::optional<JumpLines> JumpLines::build(const BitGrid& open, Diagonals diagonals, Meter& meter, BitGrid extra_stops) {
  // A grid for each direction that is scanned, and with diagonals the transposed map too.
  const int grids = diagonals == Diagonals::none ? 2 : 5;
  if (!meter.charge(std::uint64_t{open.size()} / 8 * grids)) return std::nullopt;
  JumpLines made;
  made.diagonals_ = diagonals;
  if (diagonals != Diagonals::none) {
    auto columns = transposed(open, meter);
    auto stop_columns = transposed(extra_stops, meter);
    if (!columns || !stop_columns) return std::nullopt;
    made.columns_ = *std::move(columns);
    made.extra_stop_columns_ = *std::move(stop_columns);
  }
  made.extra_stops_ = std::move(extra_stops);
  for (int direction = 0; direction < straight_steps; ++direction) {
    if (is_fan(diagonals, direction)) continue;
    const BitGrid& lines = is_horizontal(direction) ? open : made.columns_;
    made.passed_[direction] = BitGrid(lines.rows, lines.cols);
    if (!for_each_word(lines, meter, [&](const Word* word) { made.refresh(lines, direction, word); }))
      return std::nullopt;
  }
  return made;
}

std::optional<JumpLines> JumpLines::passing(const BitGrid& passable, Meter& meter) {
  auto columns = transposed(passable, meter);
  if (!columns) return std::nullopt;
  JumpLines made;
  made.passed_[east] = made.passed_[west] = passable;
  made.passed_[south] = made.passed_[north] = *std::move(columns);
  return made;
}

inline void JumpLines::refresh(const BitGrid& lines, int direction, const Word* word) {
  const auto position = static_cast<std::size_t>(word - lines.words().data());
  Word stops = jump_points(lines, diagonals_, word, is_forward(direction));
  if (extra_stops_.rows > 0) stops |= (is_horizontal(direction) ? extra_stops_ : extra_stop_columns_).words()[position];
  passed_[direction].words()[position] = *word & ~stops;
}

void JumpLines::set_extra_stop(Cell cell, bool is_stop) {
  extra_stops_.set(cell, is_stop);
  if (diagonals_ != Diagonals::none) extra_stop_columns_.set(mirrored(cell), is_stop);
}

// Whether a cell is a jump point depends only on its eight neighbours.
void JumpLines::update(const BitGrid& open, Cell cell) {
  if (diagonals_ != Diagonals::none) columns_.set(mirrored(cell), open.at(cell));
  for (int direction = 0; direction < straight_steps; ++direction) {
    if (is_fan(diagonals_, direction)) continue;
    const BitGrid& lines = is_horizontal(direction) ? open : columns_;
    const Cell at = is_horizontal(direction) ? cell : mirrored(cell);
    for (int line = std::max(at.row - 1, 0); line <= std::min(at.row + 1, lines.rows - 1); ++line)
      for (int word = std::max(at.col - 1, 0) / 64; word <= (at.col + 1) / 64; ++word)
        refresh(lines, direction, &lines.words(line)[word]);
  }
}

std::optional<std::size_t> JumpLines::count_jump_points(const BitGrid& open, Diagonals diagonals, Meter& meter) {
  std::size_t count = 0;
  const bool finished = for_each_word(open, meter, [&](const Word* word) {
    count += support::count_bits(jump_points(open, diagonals, word, true) | jump_points(open, diagonals, word, false));
  });
  return finished ? std::optional(count) : std::nullopt;
}

std::optional<BitGrid> JumpLines::always_passed(Meter& meter) const {
  BitGrid passed = passed_[east];
  const auto keep_common = [&](const BitGrid& other) {
    std::ranges::transform(passed.words(), other.words(), passed.words().begin(), std::bit_and{});
  };
  keep_common(passed_[west]);
  if (!cuts_corners(diagonals_)) return passed;  // Rows and columns stop at the same cells.
  for (const int direction : {south, north}) {
    const auto rows = transposed(passed_[direction], meter);
    if (!rows) return std::nullopt;
    keep_common(*rows);
  }
  return passed;
}

}  // namespace fewest::grid
