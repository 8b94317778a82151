// Dijkstra's algorithm and A* cell by cell, for any rules and weights. 8 bytes for each cell of the
// pages that it touches.
//
// Cells leave a bucket queue a batch at a time, and their neighbours are relaxed without branches,
// so cache misses overlap and nothing is mispredicted. The order is then only nearly right; a cell
// whose distance improves is simply expanded again.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <fewest/detail/meter.hpp>

#include "grid/bucket_queue.hpp"
#include "grid/ground.hpp"
#include "grid/waypoints.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class CostSearch {
 public:
  // Every distance up to `limit`.
  void spread(const Ground& ground, std::span<const Cell> starts, double limit, fewest::detail::Meter& meter);

  // Empty if there is no route, or if the meter stopped. Nothing if it needs more than `patience` expansions.
  std::optional<Waypoints> route(const Ground& ground, std::span<const Cell> starts, std::span<const Cell> goals,
                                 std::uint64_t patience, fewest::detail::Meter& meter);

  [[nodiscard]] std::optional<double> at(Cell cell) const {
    if (!layout_.contains(cell)) return std::nullopt;
    const double distance = distance_in(labels_[layout_.index(cell)]);
    return distance <= limit_ ? std::optional(distance) : std::nullopt;
  }

  // Of a cell that was reached and is not a start.
  [[nodiscard]] Cell predecessor(Cell cell) const { return cell - steps[~labels_[layout_.index(cell)] & way_bits]; }

  // Calls `visit(cell, distance)` for each cell that has one.
  void for_each(auto visit) const {
    for (const Index block : touched_)
      for (Index index = block * block_cells; index < (block + 1) * block_cells; ++index)
        if (const double distance = distance_in(labels_[index]); distance <= limit_)
          visit(layout_.cell(index), distance);
  }

 private:
  // A distance's bits, with the step that led there in place of the last three, all inverted. So a
  // shorter distance is a larger label, and a page of zeros is one that nothing has reached.
  using Label = std::uint64_t;
  static constexpr Label way_bits = 7;
  static constexpr Index block_cells = 64;

  static Label label_for(double distance, unsigned way) {
    return ~((std::bit_cast<Label>(distance) & ~way_bits) | way);
  }
  static double distance_in(Label label) { return std::bit_cast<double>(~label & ~way_bits); }  // NaN if unreached.

  struct Entry {
    Label label;
    Cell cell;
  };

  void reset(const Layout& layout);

  template <int Ways, bool Weighted>
  Entry* relax(const Ground& ground, std::span<const Entry> batch, Entry* improved);

  template <class Aim>
  bool search(const Ground& ground, std::span<const Cell> starts, Aim& aim, std::uint64_t patience,
              fewest::detail::Meter& meter);

  Layout layout_;
  double limit_ = 0;
  platform::ZeroArray<Label> labels_;
  platform::ZeroArray<std::uint8_t> is_touched_;  // By block.
  std::vector<Index> touched_;
  BucketQueue<Entry> queue_;
};

}  // namespace fewest::grid
