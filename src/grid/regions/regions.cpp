// Union-find on the runs. While it is built, a run's label is its parent, which is never a later run.
#include "grid/regions/regions.hpp"

#include <algorithm>
#include <cassert>

namespace fewest::grid {
namespace {

// Each open cell whose left neighbour is not.
std::uint64_t run_starts(const std::uint64_t* word) { return *word & ~left_neighbours(word); }

}  // namespace

std::optional<Regions> Regions::build(const BitGrid& open, Diagonals diagonals, Meter& meter) {
  if (!meter.charge(open.words().size() * (sizeof(std::uint64_t) + sizeof(std::uint32_t)))) return std::nullopt;
  Regions regions(open);
  std::uint32_t runs = 0;
  const bool numbered = for_each_word(open, meter, [&](const std::uint64_t* word) {
    regions.runs_before_[word - open.words().data()] = runs;
    runs += support::count_bits(run_starts(word));
  });
  if (!numbered || !meter.charge(std::uint64_t{runs} * sizeof(std::uint32_t))) return std::nullopt;

  regions.labels_.reserve(runs);
  std::vector<Run> upper;
  std::vector<Run> lower;
  const bool joined = for_each_row(open, meter, [&](int row) {
    regions.runs_of(row, lower);
    for (const Run& run : lower) regions.labels_.push_back(run.number);
    regions.join_touching(upper, lower, diagonals == Diagonals::squeeze ? 1 : 0);
    upper.swap(lower);
  });
  if (!joined) return std::nullopt;

  // In reading order each parent already holds its root.
  support::Pacer pacer(meter);
  for (std::uint32_t& label : regions.labels_) {
    if (!pacer.proceed(1)) return std::nullopt;
    label = regions.labels_[label];
  }
  return regions;
}

// Halves the path on the way.
std::uint32_t Regions::root_of(std::uint32_t run) {
  while (labels_[run] != run) {
    labels_[run] = labels_[labels_[run]];
    run = labels_[run];
  }
  return run;
}

// Merges the runs of two neighbouring rows. Two touch if they overlap, or miss by at most `gap` columns.
void Regions::join_touching(std::span<const Run> upper, std::span<const Run> lower, int gap) {
  auto above = upper.begin();
  auto below = lower.begin();
  while (above != upper.end() && below != lower.end()) {
    if (above->first <= below->last + gap && below->first <= above->last + gap) {
      const std::uint32_t one = root_of(above->number);
      const std::uint32_t other = root_of(below->number);
      labels_[std::max(one, other)] = std::min(one, other);
    }
    auto& ends_first = above->last < below->last ? above : below;
    ++ends_first;
  }
}

void Regions::runs_of(int row, std::vector<Run>& runs) const {
  runs.clear();
  std::uint32_t number = runs_before_[open_.index({row, 0}) / 64];
  int first_col = 0;
  bool inside = false;
  for (const std::uint64_t& word : open_.words(row)) {
    const std::uint64_t changes = word ^ left_neighbours(&word);
    support::for_each_bit(changes, [&](int bit) {
      inside = !inside;
      if (inside) runs.push_back({first_col + bit, 0, number++});
      runs.back().last = first_col + bit - 1;
    });
    first_col += 64;
  }
  assert(!inside);  // Every row ends in a spare bit.
}

std::uint32_t Regions::label_of(Cell cell) const {
  assert(was_open(cell));
  const auto at = static_cast<std::size_t>(open_.index(cell));
  const std::uint64_t starts_so_far = run_starts(&open_.words()[at / 64]) << (63 - at % 64);
  return labels_[runs_before_[at / 64] + support::count_bits(starts_so_far) - 1];
}

std::vector<std::uint32_t> Regions::sorted_labels_of(std::span<const Cell> cells) const {
  std::vector<std::uint32_t> labels(cells.size());
  std::ranges::transform(cells, labels.begin(), [&](Cell cell) { return label_of(cell); });
  std::ranges::sort(labels);
  return labels;
}

bool Regions::may_join(std::span<const Cell> starts, std::span<const Cell> goals) const {
  if (starts.size() == 1 && goals.size() == 1) return label_of(starts[0]) == label_of(goals[0]);
  const auto labels = sorted_labels_of(starts);
  return std::ranges::any_of(goals, [&](Cell goal) { return std::ranges::binary_search(labels, label_of(goal)); });
}

}  // namespace fewest::grid
