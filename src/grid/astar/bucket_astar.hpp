// Dijkstra's algorithm and A* cell by cell, for any rules and weights. 8 bytes for each cell of the
// pages that it touches.
//
// Cells leave a bucket queue a batch at a time, and their neighbours are relaxed without branches,
// so cache misses overlap and nothing is mispredicted. The order is then only nearly right; a cell
// whose distance improves is simply expanded again.
//
// A bucket is as wide as the lightest step, so few cells are expanded twice, whatever the weights'
// scale. Where they span more than the queue's ring, its heap keeps the order.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "grid/astar/bucket_queue.hpp"
#include "grid/astar/bucket_scale.hpp"
#include "grid/astar/targets.hpp"
#include "grid/grid_view.hpp"
#include "grid/outcome.hpp"
#include "grid/waypoints.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class BucketAStar {
 public:
  // Every distance up to `limit`.
  void begin_flood(const GridView& view, std::span<const Cell> starts, double limit);

  // It will give up if it needs more than `most_expansions` expansions.
  void begin_route(const GridView& view, std::span<const Cell> starts, std::span<const Cell> goals,
                   std::uint64_t most_expansions = std::numeric_limits<std::uint64_t>::max());

  // A flood may go on after an edit. Its distances are then right but for what a CellRepair mends.
  Outcome advance(const GridView& view, Meter& meter);

  // Of a finished search. Empty if there is no route.
  [[nodiscard]] Waypoints route() const;

  // For a CellRepair. The direction is that of the step that leads to the cell.
  [[nodiscard]] bool set(const BitGrid& open, Cell cell, double distance, int direction, Meter& meter);
  void forget(Cell cell) { labels_[layout_.index(cell)] = 0; }

  [[nodiscard]] std::optional<double> at(Cell cell) const {
    if (!layout_.contains(cell)) return std::nullopt;
    const double distance = distance_in(labels_[layout_.index(cell)]);
    return distance <= limit_ ? std::optional(distance) : std::nullopt;
  }

  // Of a cell that was reached and is not a start.
  [[nodiscard]] Cell predecessor(Cell cell) const {
    const Label label = labels_[layout_.index(cell)];
    assert(distance_in(label) > 0);
    return cell - steps[static_cast<std::size_t>(~label & direction_mask)];
  }

  // Calls `visit(cell, distance)` for each cell that has one.
  void for_each(auto visit) const {
    for (const CellIndex block : touched_)
      for (CellIndex index = block * block_cells; index < (block + 1) * block_cells; ++index)
        if (const double distance = distance_in(labels_[index]); distance <= limit_)
          visit(layout_.cell(index), distance);
  }

 private:
  // A distance's bits, with the step that led there in place of the last three, all inverted. So a
  // shorter distance is a larger label, and a page of zeros is one that nothing has reached.
  using Label = std::uint64_t;
  static constexpr int direction_bits = 3;
  static constexpr Label direction_mask = (1 << direction_bits) - 1;
  static constexpr CellIndex block_cells = 64;  // Labels are cleared, and counted as memory, in blocks.

  static Label label_for(double distance, unsigned direction) {
    return ~((std::bit_cast<Label>(distance) & ~direction_mask) | direction);
  }
  static double distance_in(Label label) {
    return std::bit_cast<double>(~label & ~direction_mask);
  }  // NaN if unreached.

  struct Entry {
    Label label;
    Cell cell;
  };

  void reset(const GridView& view, std::span<const Cell> starts);
  [[nodiscard]] bool clear_old_labels(Meter& meter);
  void touch(CellIndex cell);
  [[nodiscard]] bool charge_for_new_blocks(Meter& meter);

  void prefetch_around(const GridView& view, std::span<const Entry> batch) const;

  template <int Directions, bool Weighted>
  Entry* relax(const GridView& view, std::span<const Entry> batch, Entry* improved);

  template <class Target>
  Outcome search(const GridView& view, Target& target, Meter& meter);

  Layout layout_;
  double limit_ = 0;
  platform::ZeroArray<Label> labels_;
  platform::ZeroArray<std::uint8_t> is_touched_;  // By block.
  std::vector<CellIndex> touched_;
  std::size_t charged_blocks_ = 0;
  BucketQueue<Entry> queue_;
  std::vector<Cell> starts_;  // Until the last search's labels have been cleared, and they are in the queue.
  BucketScale scale_{1};
  std::optional<RouteTarget> goals_;  // Nothing for a flood.
  std::uint64_t expansions_ = 0;
  std::uint64_t most_expansions_ = 0;
};

}  // namespace fewest::grid
