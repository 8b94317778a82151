#pragma once

#include <cstdint>
#include <optional>

#include <fewest/grid/map.hpp>
#include <fewest/search/options.hpp>

namespace fewest::grid {

enum class MapKind : std::uint8_t {
  perfect,  ///< One-cell corridors, with just one way between any two cells.
  braided,  ///< A perfect maze with some of its dead ends opened into loops.
  rooms,    ///< Square rooms, with a door in most walls.
  random,   ///< Each cell is blocked by chance.
};

/// What generate() makes.
struct Recipe {
  int rows = 0;
  int cols = 0;
  MapKind kind = MapKind::perfect;
  std::uint64_t seed = 0;
  /// From 0 to 1: the share of dead ends opened (by default 0.5), doors left shut (0.2) or cells blocked (0.25).
  std::optional<double> density{};
};

/// The same recipe gives the same map everywhere. A maze has a gap at the top left and another at
/// the bottom right; the other kinds have those corners open. Throws Error past the limits.
/// If a budget or a cancel stops it, the map has no cells.
Map generate(const Recipe& recipe, const Options& options = {});

}  // namespace fewest::grid
