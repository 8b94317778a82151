// Dijkstra's algorithm and A* cell by cell, for any rules and weights. 9 bytes for each cell of the
// pages that it touches.
//
// Buckets are as wide as the cheapest step, so without a goal no cell in a bucket can improve
// another, and each is expanded once.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <fewest/detail/meter.hpp>

#include "grid/bucket_queue.hpp"
#include "grid/waypoints.hpp"
#include "support/memory.hpp"

namespace fewest::grid {

// What a cell-by-cell search moves over.
struct Ground {
  const BitGrid& open;
  const double* weights;  // By index; null if all are 1.
  double least_weight;
  Diagonals diagonals;
  double diagonal_cost;
};

class CostSearch {
 public:
  // Every distance up to `limit`.
  void spread(const Ground& ground, std::span<const Cell> starts, double limit, fewest::detail::Meter& meter);

  // Empty if there is no route, or if the meter stopped. Nothing if it needs more than `patience` expansions.
  std::optional<Waypoints> route(const Ground& ground, std::span<const Cell> starts, std::span<const Cell> goals, std::uint64_t patience, fewest::detail::Meter& meter);

[[nodiscard]] std::optional<double> at(Cell cell) const {
    if (!layout_.contains(cell)) return std::nullopt;
    const double distance = distance_of(layout_.index(cell));
    return distance <= limit_ ? std::optional(distance) : std::nullopt;
  }

  // Of a cell that was reached and is not a start.
  [[nodiscard]] Cell predecessor(Cell cell) const { return cell - steps[ways_[layout_.index(cell)] & way_bits]; }

  // Calls `visit(cell, distance)` for each cell that has one.
  void for_each(auto visit) const {
    for (const Index block : touched_)
      for (Index index = block * block_cells; index < (block + 1) * block_cells; ++index)
        if (distance_of(index) <= limit_) visit(layout_.cell(index), distance_of(index));
  }

 private:
  static constexpr Index block_cells = 64;
  static constexpr std::uint8_t way_bits = 7, start_bit = 8, waiting_bit = 16;

  // Stored with its bits inverted, so that a zero page is one that nothing has reached: as whole
  // numbers, the inverted bits of a smaller distance are larger.
  static std::uint64_t stored(double distance) { return ~std::bit_cast<std::uint64_t>(distance); }
  [[nodiscard]] double distance_of(Index cell) const {
    return std::bit_cast<double>(~distances_[cell]);
  }  // NaN if unreached.

  void reset(const Layout& layout);
  void touch(Index cell, fewest::detail::Meter& meter);

  template <bool Weighted, class Aim>
  bool search(const Ground& ground, std::span<const Cell> starts, Aim& aim, std::uint64_t patience, fewest::detail::Meter& meter);

  Layout layout_;
  double limit_ = 0;
  support::ZeroArray<std::uint64_t> distances_;
  support::ZeroArray<std::uint8_t> ways_;        // The step that led here, and flags.
  support::ZeroArray<std::uint8_t> is_touched_;  // By block.
  std::vector<Index> touched_;
  BucketQueue<Cell> queue_;
};

}  // namespace fewest::grid
