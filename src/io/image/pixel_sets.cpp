#include "io/image/pixel_sets.hpp"

#include <bit>
#include <cassert>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "grid/clearance/clearance.hpp"
#include "support/bits.hpp"

namespace fewest::io {
namespace {

Pixels combined(Pixels a, const Pixels& b, auto combine_words) {
  assert(a.rows == b.rows && a.cols == b.cols);
  std::ranges::transform(a.words(), b.words(), a.words().begin(), combine_words);
  return a;
}

// The grid's algorithms give nothing if the meter stops.
template <class T>
T unless_stopped(std::optional<T> result, Budget& budget) {
  budget.check();
  assert(result);
  return *std::move(result);
}

void for_each_labelled_run(const grid::Regions& regions, Budget& budget, auto visit) {
  if (!regions.for_each_run(budget.meter(), visit)) budget.check();
}

}  // namespace

// The bits past each row's end must stay zero.
Pixels complement_of(Pixels pixels) {
  Pixels whole_row(1, pixels.cols);
  whole_row.fill(0, 0, pixels.cols, true);
  for (int row = 0; row < pixels.rows; ++row)
    std::ranges::transform(pixels.words(row), whole_row.words(0), pixels.words(row).begin(), std::bit_xor{});
  return pixels;
}

Pixels intersection_of(Pixels a, const Pixels& b) { return combined(std::move(a), b, std::bit_and{}); }
Pixels union_of(Pixels a, const Pixels& b) { return combined(std::move(a), b, std::bit_or{}); }

Pixels difference_of(Pixels a, const Pixels& b) {
  return combined(std::move(a), b, [](std::uint64_t kept, std::uint64_t taken) { return kept & ~taken; });
}

Pixels eroded(const Pixels& pixels, double radius, Budget& budget) {
  return unless_stopped(grid::clear_cells(pixels, radius, budget.meter()), budget);
}

Pixels dilated(const Pixels& pixels, double radius, Budget& budget) {
  return complement_of(eroded(complement_of(pixels), radius, budget));
}

Pixels window_of(const Pixels& pixels, Cell origin, int rows, int cols, Budget& budget) {
  Pixels window(rows, cols);
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col)
      if (pixels.at({origin.row + row, origin.col + col})) window.set({row, col}, true);
    budget.spend(cols);
  }
  return window;
}

double count_of(const Pixels& pixels) {
  std::uint64_t count = 0;
  for (const std::uint64_t word : pixels.words()) count += support::count_bits(word);
  return static_cast<double>(count);
}

Box box_of(const Pixels& pixels) {
  Box box;
  for (int row = 0; row < pixels.rows; ++row) {
    int left = 0;
    for (const std::uint64_t word : pixels.words(row)) {
      if (word != 0) {
        box.add({row, left + std::countr_zero(word)});
        box.add({row, left + 63 - std::countl_zero(word)});
      }
      left += 64;
    }
  }
  return box;
}

// Of several, it is the first in reading order.
Cell nearest_in(const Pixels& pixels, Cell place, const Box& within, Budget& budget) {
  Cell nearest = place;
  double least_square = std::numeric_limits<double>::infinity();
  for (int row = within.low.row; row <= within.high.row; ++row) {
    const double down = row - place.row;
    if (down * down >= least_square) continue;
    for (int col = within.low.col; col <= within.high.col; ++col) {
      const double across = col - place.col;
      const double square = down * down + across * across;
      if (square >= least_square || !pixels.at({row, col})) continue;
      least_square = square;
      nearest = {row, col};
    }
    budget.spend(within.cols());
  }
  return nearest;
}

std::vector<Stretch> stretches_along(const Pixels& pixels, Cell from, Cell step, int length) {
  std::vector<Stretch> stretches;
  int run = 0;
  for (int at = 0; at <= length; ++at) {
    if (at < length && pixels.at(from + step * at)) {
      ++run;
    } else if (run > 0) {
      stretches.push_back({from + step * (at - 1 - run / 2), run});
      run = 0;
    }
  }
  return stretches;
}

// Sampled rows and columns cross the strips in many short stretches, and follow them in a few long
// ones. So the width is a little below the median stretch.
int usual_width(const Pixels& pixels, Budget& budget) {
  constexpr int sampled_lines = 150;  // Each way.
  std::vector<int> lengths;
  const auto sample = [&](int lines, Cell to_next_line, int length, Cell step) {
    const int stride = (1 + lines / sampled_lines) | 1;  // Odd, so that it meets both walls and corridors.
    for (int line = 0; line < lines; line += stride) {
      for (const Stretch& stretch : stretches_along(pixels, to_next_line * line, step, length)) {
        const int middle = step.col != 0 ? stretch.middle.col : stretch.middle.row;
        const bool may_be_margin = 2 * std::min(middle, length - 1 - middle) <= stretch.length;
        if (!may_be_margin) lengths.push_back(stretch.length);
      }
      budget.spend(length);
    }
  };
  sample(pixels.rows, grid::steps[grid::south], pixels.cols, grid::steps[grid::east]);
  sample(pixels.cols, grid::steps[grid::east], pixels.rows, grid::steps[grid::south]);
  if (lengths.empty()) return 0;
  const auto usual = lengths.begin() + std::ssize(lengths) * 2 / 5;
  std::ranges::nth_element(lengths, usual);
  return *usual;
}

Components::Components(const Pixels& pixels, Joined joined, Budget& budget)
    : budget_(budget),
      regions_(unless_stopped(
          grid::Regions::build(pixels, joined == Joined::at_corners ? grid::Diagonals::squeeze : grid::Diagonals::none,
                               budget.meter()),
          budget)) {
  std::unordered_map<std::uint32_t, std::size_t> place_of_label;
  for_each_labelled_run(regions_, budget, [&](Cell first, int last_col, std::uint32_t label) {
    const auto [place, is_new] = place_of_label.try_emplace(label, components_.size());
    if (is_new) components_.push_back({.label = label});
    Component& component = components_[place->second];
    component.box.add(first);
    component.box.add({first.row, last_col});
    const double length = last_col - first.col + 1;
    component.pixels += length;
    component.row_sum += length * first.row;
    component.col_sum += length * (first.col + last_col) / 2;
  });
  std::ranges::sort(components_, [&](const Component& a, const Component& b) {
    budget.spend(1);  // A speckled picture has millions.
    return a.pixels != b.pixels ? a.pixels > b.pixels : a.label < b.label;
  });
}

Pixels Components::where(const std::function<bool(const Component&)>& wanted) const {
  std::unordered_set<std::uint32_t> labels;
  for (const Component& component : components_) {
    if (wanted(component)) labels.insert(component.label);
    budget_.spend(1);
  }
  Pixels pixels(regions_.layout().rows, regions_.layout().cols);
  for_each_labelled_run(regions_, budget_, [&](Cell first, int last_col, std::uint32_t label) {
    if (labels.contains(label)) pixels.fill(first.row, first.col, last_col + 1, true);
  });
  return pixels;
}

Pixels Components::pixels_of(const Component& component) const {
  return where([&](const Component& other) { return other.label == component.label; });
}

Cell Components::middle_of(const Component& component) const {
  return nearest_in(pixels_of(component), component.box.centre(), component.box, budget_);
}

}  // namespace fewest::io
