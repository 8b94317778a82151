// 4-connected distances by a queue, 4 bytes a cell: for one-cell corridors, and for any distance.
//
// In a maze the processor cannot guess which neighbours are open, so the loop has no branch for
// them: each is written to the queue, and kept there only if its distance was unknown.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "grid/bfs/cell_queue.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

class QueueField {
 public:
  // Finds the distances up to `limit`. They are not to be read if the meter stopped.
  void run(const BitGrid& open, std::span<const Cell> starts, std::uint32_t limit, Meter& meter);

  [[nodiscard]] std::optional<std::uint32_t> at(Cell cell) const {
    if (!layout_.contains(cell)) return std::nullopt;
    const auto distance = static_cast<std::uint32_t>(distances_[layout_.index(cell)]);  // A wall's is past any limit.
    return distance <= limit_ ? std::optional(distance) : std::nullopt;
  }

  // Calls `visit(cell, distance)` for each cell that has one.
  void for_each(auto visit) const {
    for (Cell cell; cell.row < layout_.rows; ++cell.row)
      for (cell.col = 0; cell.col < layout_.cols; ++cell.col)
        if (const auto distance = at(cell)) visit(cell, *distance);
  }

 private:
  [[nodiscard]] bool reset(const BitGrid& open, Meter& meter);  // False if the meter stopped.

  Layout layout_;
  std::uint32_t limit_ = 0;
  platform::ZeroArray<std::int32_t> distances_;
  CellQueue queue_;
};

}  // namespace fewest::grid
