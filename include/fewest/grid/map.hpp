#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include <fewest/grid/array.hpp>

namespace fewest::grid {

/// Counted from 0 at the top left.
struct Cell {
  int row = 0;
  int col = 0;

  auto operator<=>(const Cell&) const = default;
};

/// The cells of so many rows and columns, from a top left corner.
struct CellRect {
  Cell corner{};
  int rows = 0;
  int cols = 0;

  bool operator==(const CellRect&) const = default;
};

/// A number for a kind of ground, such as road or water. What each means to a unit is in its Rules.
using GroundKind = std::uint8_t;

namespace detail {
struct MapData;
class MapHandle;
}  // namespace detail

/// A grid of open and blocked cells, one bit each.
///
/// Any number of threads may query a map, each with its own Router. A change must not overlap a
/// query; the next query sees it, with nothing for the caller to do. Assigning to a map is such a
/// change. A map that is moved takes its routers along, until the variable that it left is assigned another.
class Map {
 public:
  static constexpr int max_side = 1'000'000;
  static constexpr std::int64_t max_cells = std::int64_t{1} << 30;

  Map() : Map(0, 0) {}
  Map(int rows, int cols);  ///< All open. Throws Error past the limits.
  Map(const Map& other);
  Map(Map&& other) noexcept;  ///< Leaves `other` with no cells.
  Map& operator=(Map other) noexcept;
  ~Map();

  /// A cell is blocked where the array is true or not zero. Throws Error past the limits.
  template <class T>
  static Map from_walls(ArrayView<T> walls) {
    return from_rows(walls.rows(), walls.cols(), [&](int row, std::span<double> weights) {
      for (int col = 0; double& weight : weights) weight = walls(row, col++) == T{} ? 1 : 0;
    });
  }

  /// The array holds each cell's weight. Zero, a negative number, infinity and NaN block a cell.
  /// Throws Error past the limits, and for a weight that set_weight() would refuse as out of range.
  template <class T>
  static Map from_weights(ArrayView<T> array) {
    return from_rows(array.rows(), array.cols(), [&](int row, std::span<double> weights) {
      for (int col = 0; double& weight : weights) weight = static_cast<double>(array(row, col++));
    });
  }

  [[nodiscard]] int rows() const;
  [[nodiscard]] int cols() const;
  [[nodiscard]] bool contains(Cell cell) const;

  [[nodiscard]] bool is_open(Cell cell) const;  ///< False outside the map.
  void set_open(Cell cell, bool open);          ///< Throws Error outside the map.

  /// The cost of entering a cell, to be multiplied by the step's length. 1 unless set.
  [[nodiscard]] double weight(Cell cell) const;

  /// A positive weight opens the cell; zero, a negative one or infinity blocks it. From its first
  /// weight other than 1, a map takes 8 bytes a cell. Throws Error outside the map, for NaN, and for a
  /// positive weight that is not between 1e-100 and 1e100.
  void set_weight(Cell cell, double weight);

  /// Whether any open cell has a weight other than 1.
  [[nodiscard]] bool has_weights() const;

  /// set_open() and set_weight() for every cell of a rectangle. If they throw, nothing has changed.
  void fill_open(CellRect area, bool open);
  void fill_weight(CellRect area, double weight);

  /// A cell's kind of ground: 0 unless set, and outside the map. A blocked cell keeps its kind.
  [[nodiscard]] GroundKind kind(Cell cell) const;

  /// From its first kind other than 0, a map takes a byte more for each cell. They throw Error outside the map.
  void set_kind(Cell cell, GroundKind kind);
  void fill_kind(CellRect area, GroundKind kind);

  /// Sets every cell's kind. Throws Error, and changes nothing, for an array of another size or with a
  /// value that is not a whole number from 0 to 255.
  template <class T>
  void set_kinds(ArrayView<T> kinds) {
    set_kinds_by_rows(kinds.rows(), kinds.cols(), [&](int row, std::span<double> values) {
      for (int col = 0; double& value : values) value = static_cast<double>(kinds(row, col++));
    });
  }

 private:
  friend struct detail::MapData;
  friend class detail::MapHandle;

  static Map from_rows(int rows, int cols, const std::function<void(int, std::span<double>)>& weights_of_row);
  void set_kinds_by_rows(int rows, int cols, const std::function<void(int, std::span<double>)>& kinds_of_row);

  std::shared_ptr<detail::MapData> data_;
  mutable std::weak_ptr<detail::MapHandle> handle_;  // Of the routers that were made from this variable.
};

}  // namespace fewest::grid
