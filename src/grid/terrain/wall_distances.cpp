// Two passes find each cell's distance from a wall in its own column. Along a row, the squared distance
// to the wall of one column is then a parabola, and the answer is the lower envelope of them all.
#include "grid/terrain/wall_distances.hpp"

#include <algorithm>
#include <cassert>

#include "grid/lower_envelope.hpp"

namespace fewest::grid {

std::optional<std::vector<std::uint32_t>> squared_wall_distances(const BitGrid& open, int reach, Meter& meter) {
  assert(reach >= 1 && reach <= greatest_reach);
  const auto far = static_cast<std::uint32_t>(reach);
  std::vector<std::uint32_t> distances;
  distances.reserve(open.size());  // It is filled a row at a time, so that the meter can stop it.
  distances.assign(static_cast<std::size_t>(open.index({0, 0})), far);

  const bool went_down = for_each_row(open, meter, [&](int row) {
    const CellIndex first = open.index({row, 0});
    distances.resize(static_cast<std::size_t>(first) + static_cast<std::size_t>(open.stride));
    for (CellIndex cell = first; cell < first + open.cols; ++cell)
      distances[cell] = open[cell] ? std::min(distances[cell - open.stride] + 1, far) : 0;
  });
  if (!went_down) return std::nullopt;
  distances.resize(open.size());

  std::vector<std::uint32_t> from_below(static_cast<std::size_t>(open.cols), far);
  LowerEnvelope envelope;
  const bool went_up = for_each_row(open, meter, [&](int passed) {
    std::uint32_t* const line = &distances[open.index({open.rows - 1 - passed, 0})];
    envelope.clear(open.cols);
    for (int col = 0; col < open.cols; ++col) {
      from_below[col] = std::min(from_below[col] + 1, line[col]);
      if (from_below[col] < far) envelope.add({col, square_of(from_below[col])});
    }
    std::fill_n(line, open.cols, far * far);
    for (const Parabola& piece : envelope.pieces()) {
      const int last = std::min(envelope.last_col_of(piece), piece.col + reach);
      for (int col = std::max(piece.from, piece.col - reach); col <= last; ++col)
        line[col] = static_cast<std::uint32_t>(std::min<std::int64_t>(piece.at(col), line[col]));
    }
  });
  return went_up ? std::optional(std::move(distances)) : std::nullopt;
}

}  // namespace fewest::grid
