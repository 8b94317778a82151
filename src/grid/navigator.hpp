// What stands behind a Router: it chooses a method for each query, and keeps each method's scratch.
//
//   weights, or many goals        cell by cell; or the tile sweep, without weights and diagonals
//   a prepared index              its hierarchy, or jump points steered by its landmarks
//   near ends on a large map      cell by cell, for as long as one long jump would take
//   a huge and cluttered map      the two-bit flood, because jump points would not fit
//   otherwise                     jump points
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "grid/field_data.hpp"
#include "grid/flood.hpp"
#include "grid/hierarchy_search.hpp"
#include "grid/jump_search.hpp"
#include "grid/terrain.hpp"

namespace fewest::grid::detail {

class Navigator {
 public:
  Navigator(const Map& map, const Rules& rules) : map_(map), rules_(rules), terrain_(Terrain::of(map, rules)) {}

  // Makes every query use jump points. Throws Error if the map has weights.
  void insist_on_jumps();

  void expect(std::uint64_t queries) { coming_ = queries; }

  Route route(const Ends& from, const Ends& to, const Options& options, bool or_nearest);
  void field(const Ends& ends, bool are_goals, Field& field, const Options& options, double max_distance);

 private:
  using Meter = fewest::detail::Meter;

  Ground current_ground();
  void answer(const Ground& ground, Route& route, Meter& meter);
  Waypoints search(const Ground& ground, std::string_view& algorithm, Meter& meter);
  Waypoints search_cells(const Ground& ground, std::string_view& algorithm, Meter& meter);
  Waypoints jump(const Ground& ground, const Landmarks* landmarks, std::string_view& algorithm, Meter& meter);
  FieldData::Source spread(const Ground& ground, FieldData& data, double max_distance, std::string_view& algorithm,
                           Meter& meter);

  const Map& map_;
  Rules rules_;
  std::shared_ptr<Terrain> terrain_;
  std::uint64_t version_ = 0;  // Of the terrain, when the jumps were found.
  bool only_jumps_ = false;
  std::optional<std::uint64_t> coming_;
  std::vector<Cell> starts_, goals_;

  TileSweep sweep_;
  Flood flood_;
  CostSearch costs_;
  JumpSearch jumps_;
  HierarchySearch climbs_;
};

}  // namespace fewest::grid::detail
