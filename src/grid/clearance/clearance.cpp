// A wall keeps units out of a disc, and a disc is a stack of horizontal chords. There are two ways
// to take all the discs out of the map: a word at a time for small ones, and a cell at a time for large.
#include "grid/clearance/clearance.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "grid/areas.hpp"

namespace fewest::grid {
namespace {

// A cell at exactly the radius is too near, even if the radius was rounded on its way from metres.
constexpr double tolerance = 1e-9;

// Dilating takes about three operations on a word for each cell of the radius, and the other way
// about six on each cell, so they are level near here.
constexpr std::size_t most_chords_to_dilate = 128;

// How many rows or columns away a wall can matter.
int reach_of(const Layout& map, double radius) {
  return static_cast<int>(std::min<double>(radius + tolerance, std::max(map.rows, map.cols)));
}

// For each distance in rows from the disc's centre, how many columns it reaches to either side.
std::vector<int> half_chords(const Layout& map, double radius) {
  const double limit = (radius + tolerance) * (radius + tolerance);
  const auto squared = [](double x) { return x * x; };
  std::vector<int> halves(std::min(reach_of(map, radius), map.rows) + 1);
  int half = 0;
  for (int offset = static_cast<int>(halves.size()) - 1; offset >= 0; --offset) {
    while (half < map.cols && squared(half + 1) + squared(offset) <= limit) ++half;
    halves[offset] = half;
  }
  return halves;
}

// Grows each set bit by one to either side.
void widen(std::vector<std::uint64_t>& words) {
  std::uint64_t before = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::uint64_t word = words[i];
    const std::uint64_t after = i + 1 < words.size() ? words[i + 1] : 0;
    const std::uint64_t from_left = (word << 1) | (before >> 63);
    const std::uint64_t from_right = (word >> 1) | (after << 63);
    words[i] = word | from_left | from_right;
    before = word;
  }
}

// Each row's walls are widened a cell at a time, and taken out of the rows above and below at which
// the disc is just that wide.
bool clear_by_dilating(const BitGrid& open, const std::vector<int>& halves, BitGrid& clear, Meter& meter) {
  BitGrid whole_row(1, open.cols);
  whole_row.fill(0, 0, open.cols, true);
  std::vector<std::uint64_t> walls(open.row_words());
  return for_each_row(open, meter, [&](int row) {
    std::ranges::transform(open.words(row), whole_row.words(0), walls.begin(), std::bit_xor{});
    if (std::ranges::all_of(walls, [](std::uint64_t word) { return word == 0; })) return;
    int width = 0;
    for (int offset = static_cast<int>(halves.size()) - 1; offset >= 0; --offset) {
      for (; width < halves[offset]; ++width) widen(walls);
      for (const int other : {row - offset, row + offset}) {
        if (other < 0 || other >= open.rows) continue;
        std::ranges::transform(clear.words(other), walls, clear.words(other).begin(),
                               [](std::uint64_t kept, std::uint64_t wall) { return kept & ~wall; });
      }
    }
  });
}

// Of the walls in one column that lie behind a row, the nearest has the widest chord there. So one
// pass down the map and one up need only each column's distance from its last wall.
bool clear_by_scanning(const BitGrid& open, const std::vector<int>& halves, bool downwards, BitGrid& clear,
                       Meter& meter) {
  std::vector<std::size_t> rows_since_wall(open.cols, halves.size());
  const auto chord_at = [&](int col) {
    return rows_since_wall[col] < halves.size() ? halves[rows_since_wall[col]] : -1;
  };
  return for_each_row(open, meter, [&](int passed) {
    const int row = downwards ? passed : open.rows - 1 - passed;
    const CellIndex first = open.index({row, 0});
    for (int col = 0; col < open.cols; ++col) rows_since_wall[col] = open[first + col] ? rows_since_wall[col] + 1 : 0;

    // `cover` is how many more cells the chords so far reach, and is negative outside them.
    for (int col = 0, cover = -1; col < open.cols; ++col) {
      cover = std::max(cover - 1, chord_at(col));
      if (cover >= 0) clear.set(first + col, false);
    }
    for (int col = open.cols - 1, cover = -1; col >= 0; --col) {
      cover = std::max(cover - 1, chord_at(col));
      if (cover >= 0) clear.set(first + col, false);
    }
  });
}

}  // namespace

bool needs_clearance(double radius) { return radius + tolerance >= 1; }

std::optional<BitGrid> clear_cells(const BitGrid& open, double radius, Meter& meter) {
  const std::vector<int> halves = half_chords(open, radius);
  BitGrid clear = open;
  const bool is_small = halves.size() <= most_chords_to_dilate && std::cmp_less_equal(halves[0], most_chords_to_dilate);
  const bool finished = is_small ? clear_by_dilating(open, halves, clear, meter)
                                 : clear_by_scanning(open, halves, true, clear, meter) &&
                                       clear_by_scanning(open, halves, false, clear, meter);
  return finished ? std::optional(std::move(clear)) : std::nullopt;
}

// The cells within reach of the edit may change, and they depend on those within twice the reach.
void update_clear_cells(BitGrid& clear, const BitGrid& open, double radius, CellRect area,
                        const std::function<void(Cell)>& changed) {
  const int reach = reach_of(open, radius);
  const CellRect source = with_margin(area, 2 * reach, open);
  BitGrid window(source.rows, source.cols);
  for (Cell at; at.row < source.rows; ++at.row)
    for (at.col = 0; at.col < source.cols; ++at.col) window.set(at, open.at(source.corner + at));
  const Options no_budget;
  Meter meter(no_budget);
  window = clear_cells(window, radius, meter).value();

  const CellRect affected = with_margin(area, reach, open);
  for (Cell at; at.row < affected.rows; ++at.row) {
    for (at.col = 0; at.col < affected.cols; ++at.col) {
      const Cell cell = affected.corner + at;
      if (clear.at(cell) == window.at(cell - source.corner)) continue;
      clear.set(cell, !clear.at(cell));
      changed(cell);
    }
  }
}

}  // namespace fewest::grid
