// A map's weights, with two facts that stay exact through every edit: whether any open cell's weight
// is other than 1, and the least weight of an open cell, which is the scale of A*'s estimate.
//
// There is no array until some weight is other than 1. From then on a cell takes 8.25 bytes.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

class Weights {
 public:
  // A route's cost then neither overflows nor underflows, even when divided by a weight.
  // That leaves room for the factors by which a unit's rules multiply them.
  static constexpr double lightest = 1e-100;
  static constexpr double heaviest = 1e100;

  // Whether a cell of this weight is open. Throws Error if it would be, but the weight is out of range.
  static bool opens(double weight) {
    const bool is_in_range = weight >= lightest && weight <= heaviest;
    if (!is_in_range && weight > 0 && !std::isinf(weight)) throw_out_of_range(weight);
    return is_in_range;
  }

  Weights() = default;
  Weights(const BitGrid& open, std::vector<double> by_index);

  [[nodiscard]] double operator[](CellIndex cell) const { return values_.empty() ? 1 : values_[cell]; }

  // By index, with those of blocked cells, which keep theirs. It is empty until some weight is other than 1.
  [[nodiscard]] std::span<const double> of_every_cell() const { return values_; }

  // These three are about the open cells. The array, by index, is null while all their weights are 1.
  [[nodiscard]] bool any() const { return weighted_cells_ > 0; }
  [[nodiscard]] const double* array() const { return any() ? values_.data() : nullptr; }
  [[nodiscard]] double least() const { return any() ? minima_[root] : 1; }

  void set(const BitGrid& open, CellIndex cell, double weight);

  // To be called after a cell of `open` has changed.
  void on_toggled(const BitGrid& open, CellIndex cell);

 private:
  static constexpr std::size_t root = 1;

  [[noreturn]] static void throw_out_of_range(double weight);
  [[nodiscard]] std::size_t leaf_of(std::size_t word) const { return minima_.size() / 2 + word; }
  [[nodiscard]] double least_in_word(const BitGrid& open, std::size_t word, double floor) const;
  void add(CellIndex cell, double weight);
  void remove(const BitGrid& open, CellIndex cell, double weight);
  void set_leaf(std::size_t word, double least);

  std::vector<double> values_;
  std::size_t weighted_cells_ = 0;

  // A tournament tree. Each leaf is the least weight among the open cells of one word of the bit
  // grid, or infinity, and node i is the lesser of nodes 2i and 2i + 1.
  std::vector<double> minima_;
};

}  // namespace fewest::grid
