// Hubs, and how the map has changed since they were built. Their routes are still used where they are provably right.
//
// A route that was shortest is still so if it is still open, unless one through the opened cells is
// shorter. Those cells are kept as a few boxes, and no route through a box is shorter than it would
// be across open ground.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grid/index/index_parts.hpp"

namespace fewest::grid {

class LiveHubs {
 public:
  explicit LiveHubs(Hubs hubs) : hubs_(std::move(hubs)) {}

  [[nodiscard]] const Hubs& hubs() const { return hubs_; }

  void on_cell_toggled(Cell cell, bool is_open);

  // Whether the map has the cells that it had then, even if by edits that were undone.
  [[nodiscard]] bool is_current() const { return changed_cells_ == 0; }

  // Whether the hubs' route between these ends, or their lack of one, is right for the map as it is.
  [[nodiscard]] bool still_holds(const Waypoints& route, const BitGrid& open, std::span<const Cell> starts,
                                 std::span<const Cell> goals) const;

  // Trying outdated hubs costs time, so they are given up once they fail too often. Queries on any
  // thread record their trials, but only a review acts on them, so that a batch is the same in every run.
  void record_trial(bool held) const { (held ? held_ : failed_).fetch_add(1, std::memory_order_relaxed); }
  void review();
  [[nodiscard]] bool is_worth_trying() const { return is_current() || !is_given_up_.load(std::memory_order_relaxed); }

 private:
  struct Box {
    Cell low, high;

    [[nodiscard]] OctileSteps steps_from(Cell cell) const;
  };

  void add_opened(Cell cell);

  Hubs hubs_;
  std::size_t changed_cells_ = 0;
  std::size_t opened_cells_ = 0;
  std::vector<Box> opened_;  // Each has a margin, for the diagonal steps that pass an opened cell.

  mutable std::atomic<std::uint64_t> held_ = 0, failed_ = 0;
  std::atomic<bool> is_given_up_ = false;
};

}  // namespace fewest::grid
