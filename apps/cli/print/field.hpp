// A distance field as text and as JSON, in the file's own cells or rooms.
#pragma once

#include <fewest/grid/field.hpp>
#include <fewest/io.hpp>

#include "cli/print/record.hpp"
#include "cli/terminal/output.hpp"

namespace fewest::cli {

void add_field(Record& record, const grid::Field& field, const io::Coordinates& coordinates);
void print_summary(Output& out, const grid::Field& field, const io::Coordinates& coordinates);

}  // namespace fewest::cli
