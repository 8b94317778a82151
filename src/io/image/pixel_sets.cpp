#include "io/image/pixel_sets.hpp"

#include <bit>
#include <cassert>
#include <numeric>
#include <optional>
#include <span>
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

// A bit for each label.
class LabelSet {
 public:
  void insert(std::uint32_t label) {
    if (label >= bits_.size()) bits_.resize(std::size_t{label} * 3 / 2 + 1);
    bits_[label] = true;
  }
  bool operator()(std::uint32_t label) const { return label < bits_.size() && bits_[label]; }

 private:
  std::vector<bool> bits_;
};

Pixels pixels_labelled(const grid::Regions& regions, Budget& budget, const auto& is_wanted) {
  Pixels pixels(regions.layout().rows, regions.layout().cols);
  for_each_labelled_run(regions, budget, [&](Cell first, int last_col, std::uint32_t label) {
    if (is_wanted(label)) pixels.fill(first.row, first.col, last_col + 1, true);
  });
  return pixels;
}

// The 64 pixels of a row from a column on. Those that lie beyond either end are zero.
std::uint64_t pixels_from(std::span<const std::uint64_t> row, int col) {
  const auto word_at = [&](int word) { return word >= 0 && word < std::ssize(row) ? row[word] : 0; };
  const int word = col >> 6;  // It rounds down, as a division would not for a negative column.
  const int shift = col & 63;
  return shift == 0 ? word_at(word) : (word_at(word) >> shift) | (word_at(word + 1) << (64 - shift));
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
  for (int row = std::max(-origin.row, 0); row < std::min(rows, pixels.rows - origin.row); ++row) {
    const std::span<std::uint64_t> words = window.words(row);
    for (int word = 0; word < std::ssize(words); ++word)
      words[word] = pixels_from(pixels.words(origin.row + row), origin.col + 64 * word);
    words.back() &= support::low_bits(cols % 64);
    budget.spend(cols);
  }
  return window;
}

void add_box(Pixels& pixels, const Box& box) {
  const int first = std::max(box.low.col, 0);
  const int end = std::min(box.high.col + 1, pixels.cols);
  if (first >= end) return;
  for (int row = std::max(box.low.row, 0); row <= std::min(box.high.row, pixels.rows - 1); ++row)
    pixels.fill(row, first, end, true);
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

RunLengths::RunLengths(const Pixels& pixels, Budget& budget) {
  constexpr int sampled_lines = 150;  // Each way.
  const auto sample = [&](Counts& counts, int lines, Cell to_next_line, int length, Cell step) {
    const int stride = (1 + lines / sampled_lines) | 1;  // Odd, so that it meets both walls and corridors.
    for (int line = 0; line < lines; line += stride) {
      for (const Stretch& stretch : stretches_along(pixels, to_next_line * line, step, length)) {
        const int middle = step.col != 0 ? stretch.middle.col : stretch.middle.row;
        const bool may_be_margin = 2 * std::min(middle, length - 1 - middle) <= stretch.length;
        if (may_be_margin) continue;
        if (stretch.length >= std::ssize(counts)) counts.resize(stretch.length + 1);
        ++counts[stretch.length];
      }
      budget.spend(length);
    }
  };
  auto& [across, down] = by_axis_;
  sample(across, pixels.rows, grid::steps[grid::south], pixels.cols, grid::steps[grid::east]);
  sample(down, pixels.cols, grid::steps[grid::east], pixels.rows, grid::steps[grid::south]);
  across.resize(std::max({across.size(), down.size(), std::size_t{1}}));
  down.resize(across.size());
}

double RunLengths::count() const {
  const auto& [across, down] = by_axis_;
  return std::reduce(across.begin(), across.end()) + std::reduce(down.begin(), down.end());
}

int RunLengths::quantile(double share) const {
  double left = share * count();
  for (int length = 1; length < longest(); ++length) {
    left -= count_at(length);
    if (left < 0) return length;
  }
  return longest();
}

Components::Components(const Pixels& pixels, Joined joined, Budget& budget)
    : budget_(budget),
      regions_(unless_stopped(
          grid::Regions::build(pixels, joined == Joined::at_corners ? grid::Diagonals::squeeze : grid::Diagonals::none,
                               budget.meter()),
          budget)) {}

// Only the components that reach the current row or the one above are held. A label is the number of its
// component's first run, so they arrive in the order of their labels.
void Components::for_each(const std::function<void(const Component&)>& visit) const {
  std::vector<Component> held;
  const auto finish_above = [&](int row) {
    const auto is_finished = [&](const Component& component) { return component.box.high.row < row; };
    for (const Component& component : held)
      if (is_finished(component)) visit(component);
    std::erase_if(held, is_finished);
  };
  int row = 0;
  for_each_labelled_run(regions_, budget_, [&](Cell first, int last_col, std::uint32_t label) {
    if (std::exchange(row, first.row) != first.row) finish_above(row - 1);
    const bool is_new = held.empty() || held.back().label < label;
    Component& component = is_new ? held.emplace_back(Component{.label = label})
                                  : *std::ranges::lower_bound(held, label, {}, &Component::label);
    assert(component.label == label);
    component.box.add(first);
    component.box.add({first.row, last_col});
    const double length = last_col - first.col + 1;
    component.pixels += length;
    component.row_sum += length * first.row;
    component.col_sum += length * (first.col + last_col) / 2;
  });
  finish_above(regions_.layout().rows);
}

std::vector<Component> Components::largest(std::size_t most) const {
  assert(most > 0);
  const auto is_larger = [](const Component& a, const Component& b) {
    return a.pixels != b.pixels ? a.pixels > b.pixels : a.label < b.label;
  };
  std::vector<Component> kept;
  for_each([&](const Component& component) {
    if (kept.size() == most && is_larger(component, kept.back())) kept.pop_back();
    if (kept.size() < most) kept.insert(std::ranges::upper_bound(kept, component, is_larger), component);
  });
  return kept;
}

Pixels Components::where(const std::function<bool(const Component&)>& wanted) const {
  LabelSet labels;
  for_each([&](const Component& component) {
    if (wanted(component)) labels.insert(component.label);
  });
  return pixels_labelled(regions_, budget_, labels);
}

Pixels Components::touching(const Pixels& seeds) const {
  LabelSet labels;
  for_each_labelled_run(regions_, budget_, [&](Cell first, int last_col, std::uint32_t label) {
    for (Cell cell = first; cell.col <= last_col && !labels(label); ++cell.col)
      if (seeds.at(cell)) labels.insert(label);
  });
  return pixels_labelled(regions_, budget_, labels);
}

Pixels Components::pixels_of(const Component& component) const {
  return pixels_labelled(regions_, budget_, [&](std::uint32_t label) { return label == component.label; });
}

Cell Components::middle_of(const Component& component) const {
  return nearest_in(pixels_of(component), component.box.centre(), component.box, budget_);
}

}  // namespace fewest::io
