#pragma once

#include <compare>
#include <cstdint>
#include <memory>

namespace fewest::grid {

/// Counted from 0 at the top left.
struct Cell {
  int row = 0;
  int col = 0;

  auto operator<=>(const Cell&) const = default;
};

namespace detail {
struct MapData;
}

/// A grid of open and blocked cells, one bit each.
///
/// Any number of threads may query a map, each with its own Router. A change must not overlap a
/// query; the next query sees it, with nothing for the caller to do.
class Map {
 public:
  static constexpr int max_side = 1'000'000;
  static constexpr std::int64_t max_cells = std::int64_t{1} << 30;

  Map() : Map(0, 0) {}
  Map(int rows, int cols);  ///< All open. Throws Error past the limits.
  Map(const Map& other);
  Map(Map&& other) noexcept;
  Map& operator=(Map other) noexcept;
  ~Map();

  [[nodiscard]] int rows() const;
  [[nodiscard]] int cols() const;
  [[nodiscard]] bool contains(Cell cell) const;

  [[nodiscard]] bool is_open(Cell cell) const;  ///< False outside the map.
  void set_open(Cell cell, bool open);          ///< Throws Error outside the map.

  /// The cost of entering a cell, to be multiplied by the step's length. 1 unless set.
  [[nodiscard]] double weight(Cell cell) const;

  /// A positive weight opens the cell; zero, a negative one or infinity blocks it. A map with any
  /// weight other than 1 takes 8 bytes a cell. Throws Error outside the map, for NaN, and for a
  /// positive weight that is not between 1e-100 and 1e100.
  void set_weight(Cell cell, double weight);

 private:
  friend struct detail::MapData;
  std::unique_ptr<detail::MapData> data_;
};

}  // namespace fewest::grid
