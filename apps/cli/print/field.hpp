// A distance field as text and as JSON, in the file's own cells or rooms.
#pragma once

#include <span>

#include <fewest/grid/field.hpp>
#include <fewest/io.hpp>

#include "cli/arguments/arguments.hpp"
#include "cli/print/record.hpp"
#include "cli/terminal/output.hpp"

namespace fewest::cli {

struct FieldAnswer {
  const grid::Field& field;
  std::span<const grid::Cell> ends;  // In the order of their numbers.
  bool are_goals;
  bool is_snapped;  // Some are not those that were asked for.
  FieldValues values;
  const io::Coordinates& coordinates;
  bool is_weighted;
};

void add_field(Record& record, const FieldAnswer& answer);
void print_summary(Output& out, const FieldAnswer& answer);

}  // namespace fewest::cli
