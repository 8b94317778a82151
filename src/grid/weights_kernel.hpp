// The passes over every weight between an array and its first route. They would otherwise take longer than the route.
// Each takes 64 weights for each word of the bit grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace fewest::grid {

struct FoundWeights {
  bool any_but_1 = false;         // Among the open cells.
  bool any_out_of_range = false;  // Of the sort that Weights::opens() refuses. They are left as they are.
};

// Writes which cells the weights open, and gives those that they block the weight 1.
FoundWeights mark_open_cells(std::span<double> weights, std::span<std::uint64_t> open);

// Writes each word's least weight of an open cell, or infinity. Returns how many open cells have a weight other than 1.
std::size_t find_least_weights(std::span<const double> weights, std::span<const std::uint64_t> open,
                               std::span<double> least);

// A bit for each of one word's weights that is not `usual`.
std::uint64_t weights_other_than(double usual, const double* weights);

}  // namespace fewest::grid
