#include "grid/weights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <utility>

#include <fewest/search/error.hpp>

#include "grid/weights_kernel.hpp"

namespace fewest::grid {

void Weights::throw_out_of_range(double weight) {
  throw Error(fmt::format("the weight {} is outside the limits, {} to {}", weight, lightest, heaviest));
}

Weights::Weights(const BitGrid& open, std::vector<double> by_index)
    : values_(std::move(by_index)), minima_(2 * open.words().size()) {
  assert(values_.size() == open.size());
  weighted_cells_ = find_least_weights(values_, open.words(), std::span(minima_).subspan(leaf_of(0)));
  for (std::size_t node = leaf_of(0) - 1; node >= root; --node)
    minima_[node] = std::min(minima_[2 * node], minima_[2 * node + 1]);
}

void Weights::set(const BitGrid& open, CellIndex cell, double weight) {
  assert(weight > 0 && std::isfinite(weight));
  if (weight == (*this)[cell]) return;
  if (values_.empty()) *this = Weights(open, std::vector<double>(open.size(), 1));
  const double old = std::exchange(values_[cell], weight);
  if (!open[cell]) return;
  add(cell, weight);
  remove(open, cell, old);
}

void Weights::on_toggled(const BitGrid& open, CellIndex cell) {
  if (values_.empty()) return;
  open[cell] ? add(cell, values_[cell]) : remove(open, cell, values_[cell]);
}

void Weights::add(CellIndex cell, double weight) {
  weighted_cells_ += weight != 1 ? 1 : 0;
  if (weight < minima_[leaf_of(cell / 64)]) set_leaf(cell / 64, weight);
}

void Weights::remove(const BitGrid& open, CellIndex cell, double weight) {
  assert(weight == 1 || weighted_cells_ > 0);
  weighted_cells_ -= weight != 1 ? 1 : 0;
  if (weight == minima_[leaf_of(cell / 64)]) set_leaf(cell / 64, least_in_word(open, cell / 64, weight));
}

// No weight is below `floor`, so meeting it ends the scan. A map is usually filled from left to right,
// and a scan from the right then ends at its first cell.
double Weights::least_in_word(const BitGrid& open, std::size_t word, double floor) const {
  double least = std::numeric_limits<double>::infinity();
  for (std::uint64_t cells = open.words()[word]; cells != 0 && least > floor;) {
    const int last = 63 - std::countl_zero(cells);
    least = std::min(least, values_[word * 64 + last]);
    cells &= support::low_bits(last);
  }
  return least;
}

void Weights::set_leaf(std::size_t word, double least) {
  for (std::size_t node = leaf_of(word); node >= root && minima_[node] != least; node /= 2) {
    minima_[node] = least;
    least = std::min(least, minima_[node ^ 1]);  // With its sibling.
  }
}

}  // namespace fewest::grid
