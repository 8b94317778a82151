#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <fewest/grid/array.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::grid {

namespace detail {
struct FieldData;
}

/// The distance from the nearest start to every cell, or from every cell to the nearest goal, filled
/// in by a Router. It stands on its own, and stays as it is when the map changes, until it is given to
/// Router::repair(). Filling one again reuses its memory.
class Field {
 public:
  Field();
  Field(Field&&) noexcept;
  Field& operator=(Field&&) noexcept;
  ~Field();

  Status status = Status::unreachable;  ///< Unless it is `complete`, the field is empty.
  Stats stats{};
  std::string_view algorithm{};

  /// Nothing for a cell that is blocked, cut off, past the field's limit or outside the map.
  [[nodiscard]] std::optional<double> at(Cell cell) const;

  /// The next cell towards the start or goal on a cheapest route. Nothing at one, or where at() is nothing.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;

  /// The position, among the ends that it was filled from, of the one that next() leads to. It takes as long as
  /// that walk. Nothing where at() is nothing.
  [[nodiscard]] std::optional<std::size_t> source(Cell cell) const;

  /// The size of the map that it was last filled from.
  [[nodiscard]] int rows() const;
  [[nodiscard]] int cols() const;

  /// Writes every distance into an array of that size, with infinity where at() is nothing. Throws
  /// Error for an array of another size.
  void copy_distances(ArrayView<double> into) const;
  void copy_distances(ArrayView<float> into) const;

  /// The same for every source(), with -1 for nothing, in time linear in the cells. That is about as long as
  /// filling the field took, so it has budgets. It returns `complete`, unless one left the array unfinished.
  Status copy_sources(ArrayView<std::int32_t> into, const Options& options = {}) const;

  /// The same for the step to next(), as its position in `steps`.
  Status copy_directions(ArrayView<std::int8_t> into, const Options& options = {}) const;

  /// Right, down, left, up; down right, down left, up left, up right; and none, at a start or goal.
  static constexpr std::array<Cell, 9> steps{
      {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}, {0, 0}}};

  struct Summary {
    std::uint64_t reachable = 0;   ///< Cells, the starts included.
    double radius = 0;             ///< The greatest distance.
    std::vector<Cell> farthest{};  ///< The cells at that distance, in reading order.
  };
  [[nodiscard]] Summary summary() const;  ///< Reads the whole field.

  explicit operator bool() const { return status == Status::complete; }

 private:
  friend struct detail::FieldData;
  std::unique_ptr<detail::FieldData> data_;
};

}  // namespace fewest::grid
