// A map as it is to a unit whose rules weigh or forbid kinds of ground, or inflate the walls. It is
// plain cells and weights again, so every search and index serves such a unit unchanged.
//
// It takes a bit a cell, 8.25 bytes more if any weight is other than 1, and 4 more with inflation.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <fewest/grid/rules.hpp>

#include "grid/map_data.hpp"

namespace fewest::grid {

class Terrain {
 public:
  // Each is called just after one cell has changed.
  struct Listener {
    std::function<void(Cell)> on_cell_toggled;
    std::function<void(Cell, bool is_lighter)> on_weight_changed;
  };

  static void require_valid(const Rules& rules);  // Throws Error for an inflation or a kind's weight out of range.
  static bool is_needed_for(const Rules& rules);  // Otherwise it would be the map itself.
  static bool may_add_weights(const Rules& rules);
  static double weight_of_kind(GroundKind kind, const Rules& rules);  // 0 if it is forbidden.

  // Nothing if the meter stopped.
  static std::optional<Terrain> build(const MapData& map, const Rules& rules, Meter& meter);

  // Follows an edit of the map within `area`. Returns the number of cells that it looked at.
  std::size_t update(const MapData& map, const Rules& rules, CellRect area, const Listener& listener);

  [[nodiscard]] const BitGrid& open() const { return open_; }
  [[nodiscard]] const Weights& weights() const { return weights_; }

 private:
  [[nodiscard]] double weight_at(CellIndex cell, const MapData& map, const Rules& rules) const;
  CellRect update_wall_distances(const MapData& map, const Rules& rules, CellRect area);

  BitGrid open_;
  Weights weights_;
  std::vector<std::uint32_t> squared_wall_distances_;  // By index; empty without inflation.
};

}  // namespace fewest::grid
