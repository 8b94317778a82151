#include "grid/regions.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace fewest::grid {
namespace {

// Each open cell whose left neighbour is not. The first word belongs to the frame.
std::uint64_t run_starts(const BitGrid& open, std::size_t word) {
  const auto words = open.words();
  return word == 0 ? 0 : words[word] & ~(words[word] << 1 | words[word - 1] >> 63);
}

}  // namespace

std::size_t Regions::bytes_for(const BitGrid& open) {
  std::size_t runs = 0;
  for (std::size_t word = 0; word < open.words().size(); ++word) runs += support::count_bits(run_starts(open, word));
  return runs * 4 + open.words().size() * 12;
}

// Union-find, in which a run's parent is always an earlier run.
Regions::Regions(const BitGrid& open, Diagonals diagonals) : open_(open), runs_before_(open.words().size()) {
  std::uint32_t count = 0;
  for (std::size_t word = 0; word < runs_before_.size(); ++word)
    runs_before_[word] = std::exchange(count, count + support::count_bits(run_starts(open, word)));
  labels_.resize(count);
  std::iota(labels_.begin(), labels_.end(), 0);
  const auto root_of = [&](std::uint32_t run) {
    while (labels_[run] != run) run = labels_[run] = labels_[labels_[run]];
    return run;
  };

  const int slack = diagonals == Diagonals::squeeze ? 1 : 0;
  std::vector<Run> above;
  std::vector<Run> here;
  for (int row = 0; row < open.rows; ++row, above.swap(here)) {
    runs_of(row, here);
    for (auto a = above.begin(), b = here.begin(); a != above.end() && b != here.end(); ++(a->last < b->last ? a : b)) {
      if (a->first > b->last + slack || b->first > a->last + slack) continue;
      const auto join = [&](std::uint32_t one, std::uint32_t other) {
        labels_[std::max(one, other)] = std::min(one, other);
      };
      join(root_of(a->number), root_of(b->number));
    }
  }
  for (std::uint32_t& label : labels_) label = labels_[label];
}

void Regions::runs_of(int row, std::vector<Run>& runs) const {
  runs.clear();
  std::uint32_t number = runs_before_[open_.index({row, 0}) / 64];
  std::uint64_t carry = 0;
  int left = 0;
  bool inside = false;
  for (const std::uint64_t word : open_.words(row)) {
    support::for_each_bit(word ^ (word << 1 | carry), [&](int bit) {
      inside = !inside;
      if (inside) runs.push_back({left + bit, 0, number++});
      runs.back().last = left + bit - 1;
    });
    carry = word >> 63;
    left += 64;
  }
}

std::uint32_t Regions::label_of(Cell cell) const {
  const auto at = static_cast<std::size_t>(open_.index(cell));
  return labels_[runs_before_[at / 64] + support::count_bits(run_starts(open_, at / 64) << (63 - at % 64)) - 1];
}

std::vector<std::uint32_t> Regions::labels_of(std::span<const Cell> cells) const {
  std::vector<std::uint32_t> labels(cells.size());
  std::ranges::transform(cells, labels.begin(), [&](Cell cell) { return label_of(cell); });
  std::ranges::sort(labels);
  return labels;
}

bool Regions::may_join(std::span<const Cell> starts, std::span<const Cell> goals) const {
  if (starts.size() == 1 && goals.size() == 1) return label_of(starts[0]) == label_of(goals[0]);
  const auto labels = labels_of(starts);
  return std::ranges::any_of(goals, [&](Cell goal) { return std::ranges::binary_search(labels, label_of(goal)); });
}

// Row by row outwards from each goal, until the rows alone are too far.
std::vector<Cell> Regions::nearest(std::span<const Cell> starts, std::span<const Cell> goals) const {
  const auto labels = labels_of(starts);
  const auto squared = [](std::int64_t x) { return x * x; };
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  std::vector<Cell> cells;
  std::vector<Run> runs;
  for (const Cell goal : goals) {
    for (int offset = 0; squared(offset) <= least && std::abs(offset) < open_.rows;
         offset = offset > 0 ? -offset : 1 - offset) {
      const int row = goal.row + offset;
      if (row < 0 || row >= open_.rows) continue;
      runs_of(row, runs);
      for (const Run& run : runs) {
        const int col = std::clamp(goal.col, run.first, run.last);
        const std::int64_t distance = squared(offset) + squared(col - goal.col);
        if (distance > least || !std::ranges::binary_search(labels, labels_[run.number])) continue;
        if (distance < std::exchange(least, distance)) cells.clear();
        cells.push_back({row, col});
      }
    }
  }
  return cells;
}

}  // namespace fewest::grid
