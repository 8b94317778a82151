#pragma once

#include <algorithm>
#include <cmath>

#include "grid/jps/patches.hpp"
#include "grid/lengths.hpp"

namespace fewest::grid {

// What jumping needs of a map under its rules. With weights, lengths are in steps of the usual weight.
struct JumpView {
  // A weighted step is rounded to a whole length, so lengths are finer with weights: to one part in 10^12.
  static constexpr int step_bits_with_patches = 40;

  // With weights, a search that gets this far gives up. A heavier step counts as this long.
  static constexpr Length too_long = Length{1} << 60;

  JumpView(const GridView& of, const JumpLines& jump_lines, const Lengths& step_lengths, const Patches* with = nullptr)
      : grid(of), open(of.open), diagonals(of.diagonals), lines(jump_lines), lengths(step_lengths), patches(with) {}

  const GridView& grid;
  const BitGrid& open;
  Diagonals diagonals;
  const JumpLines& lines;
  Lengths lengths;
  const Patches* patches;  // Null without weights.

  [[nodiscard]] bool is_near_a_patch(CellIndex cell) const { return patches != nullptr && patches->is_near(cell); }

  // Of a canonical route with no cell between its ends that is near a patch. If either end is in one, it is one step.
  [[nodiscard]] Length length(Cell from, Cell to) const {
    const Length plain = lengths.between(from, to);
    if (patches == nullptr || !(patches->is_unusual(open.index(from)) || patches->is_unusual(open.index(to))))
      return plain;
    const double weight = grid.step_weight(open.index(from), open.index(to)) / patches->usual_weight();
    return std::llround(std::min(static_cast<double>(plain) * weight, static_cast<double>(too_long)));
  }

  // The lengths of steps on the lightest ground, for estimates.
  [[nodiscard]] Lengths least_lengths() const {
    Lengths least = lengths;
    const double lightness = patches != nullptr ? std::min(grid.least_weight / patches->usual_weight(), 1.0) : 1;
    for (Length* step : {&least.straight, &least.diagonal})
      *step = static_cast<Length>(static_cast<double>(*step) * lightness);
    return least;
  }
};

}  // namespace fewest::grid
