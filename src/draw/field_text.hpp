// A distance field as text, JSON, CSV and a NumPy array, in the file's own cells or rooms.
#pragma once

#include <optional>

#include <fewest/grid/field.hpp>

#include "draw/output.hpp"
#include "draw/record.hpp"
#include "draw/units.hpp"

namespace fewest::show {

struct FieldView {
  const grid::Field& field;
  const Units& units;

  [[nodiscard]] int rows() const { return units.scaled(units.reading.map.rows()); }
  [[nodiscard]] int cols() const { return units.scaled(units.reading.map.cols()); }
  [[nodiscard]] std::optional<double> at(grid::Cell place) const;
  [[nodiscard]] grid::Field::Summary summary() const;  // Its cells are the map's.
};

void add_field(Record& record, const FieldView& view);
void print_summary(Output& out, const FieldView& view, const Style& style);

void write_csv(Output& out, const FieldView& view);  // A cell without a distance is empty.
void write_npy(Output& out, const FieldView& view);  // A cell without a distance is infinite.

}  // namespace fewest::show
