#include "grid/jps/patches.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "grid/weights_kernel.hpp"
#include "support/random.hpp"

namespace fewest::grid {
namespace {

// The cells of a word that are set in `cells`, or have a neighbour that is.
std::uint64_t spread(const BitGrid& cells, const std::uint64_t* word) {
  std::uint64_t near = 0;
  for (const std::uint64_t* line : {word - cells.row_words(), word, word + cells.row_words()})
    near |= left_neighbours(line) | *line | right_neighbours(line);
  return near;
}

}  // namespace

std::optional<double> Patches::usual_weight_of(const GridView& view) {
  constexpr int samples = 256;
  constexpr std::size_t samples_per_unusual = 8;  // Generous: build() counts them exactly.
  support::Random random(0);
  std::vector<double> weights;
  for (int i = 0; i < samples; ++i) {
    const CellIndex cell = view.open.index({random.below(view.open.rows), random.below(view.open.cols)});
    if (view.open[cell]) weights.push_back(view.weights[cell]);
  }
  if (weights.empty()) return view.least_weight;
  std::ranges::sort(weights);
  const double median = weights[weights.size() / 2];
  const std::size_t unusual = weights.size() - static_cast<std::size_t>(std::ranges::count(weights, median));
  return unusual * samples_per_unusual <= weights.size() ? std::optional(median) : std::nullopt;
}

std::optional<Patches> Patches::build(const GridView& view, double usual_weight, Meter& meter) {
  const BitGrid& open = view.open;
  constexpr std::uint64_t grids = 3;  // The unusual cells, and the near ones by rows and by columns.
  if (!meter.charge(open.size() / 8 * grids)) return std::nullopt;
  Patches made;
  made.usual_weight_ = usual_weight;
  made.unusual_ = BitGrid(open.rows, open.cols);
  const bool is_marked = for_each_word(open, meter, [&](const std::uint64_t* word) {
    const auto position = static_cast<std::size_t>(word - open.words().data());
    if (*word != 0)
      made.unusual_.words()[position] = *word & weights_other_than(usual_weight, view.weights + position * 64);
  });

  BitGrid near(open.rows, open.cols);
  const bool is_spread = is_marked && for_each_row(open, meter, [&](int row) {
                           const std::span<std::uint64_t> words = near.words(row);
                           for (std::size_t i = 0; i < words.size(); ++i)
                             words[i] = spread(made.unusual_, &made.unusual_.words(row)[i]);
                           words.back() &= support::low_bits(open.cols % 64);  // The frame stays zero.
                           for (const std::uint64_t word : words) made.near_cells_ += support::count_bits(word);
                         });
  auto lines = is_spread ? JumpLines::build(open, view.diagonals, meter, std::move(near)) : std::nullopt;
  if (!lines) return std::nullopt;
  made.lines_ = *std::move(lines);
  return made;
}

void Patches::update(const BitGrid& open, Cell cell, double weight) {
  unusual_.set(cell, open.at(cell) && weight != usual_weight_);
  for (int row = cell.row - 1; row <= cell.row + 1; ++row) {
    for (Cell around{row, cell.col - 1}; around.col <= cell.col + 1; ++around.col) {
      if (!open.contains(around)) continue;
      const CellIndex index = open.index(around);
      const bool is_near_now = ((spread(unusual_, &unusual_.words()[index / 64]) >> (index % 64)) & 1) != 0;
      if (is_near_now == is_near(index)) continue;
      near_cells_ = is_near_now ? near_cells_ + 1 : near_cells_ - 1;
      lines_.set_extra_stop(around, is_near_now);
    }
  }
  lines_.update(open, cell);
}

}  // namespace fewest::grid
