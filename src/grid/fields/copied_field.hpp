// A field as plain arrays, row by row, which is how it comes out of a snapshot. It takes 9 bytes a cell.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <fewest/grid/field.hpp>

#include "grid/steps.hpp"

namespace fewest::grid {

struct CopiedField {
  CopiedField() = default;
  explicit CopiedField(const Field& field)
      : rows(field.rows()), cols(field.cols()), distances(place_of({rows, 0})), directions(distances.size()) {
    field.copy_distances(ArrayView(distances.data(), rows, cols));
    field.copy_directions(ArrayView(directions.data(), rows, cols));
  }

  int rows = 0;
  int cols = 0;
  std::vector<double> distances;
  std::vector<std::int8_t> directions;

  [[nodiscard]] std::size_t place_of(Cell cell) const { return static_cast<std::size_t>(cell.row) * cols + cell.col; }

  [[nodiscard]] std::optional<double> at(Cell cell) const {
    const bool is_inside = cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
    if (!is_inside || std::isinf(distances[place_of(cell)])) return std::nullopt;
    return distances[place_of(cell)];
  }

  [[nodiscard]] Cell predecessor(Cell cell) const { return cell + Field::steps[directions[place_of(cell)]]; }

  void for_each(auto visit) const {
    for (Cell cell; cell.row < rows; ++cell.row)
      for (cell.col = 0; cell.col < cols; ++cell.col)
        if (const std::optional<double> distance = at(cell)) visit(cell, *distance);
  }
};

}  // namespace fewest::grid
