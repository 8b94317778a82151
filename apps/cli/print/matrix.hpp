// A matrix of costs as text and as JSON.
#pragma once

#include <span>

#include <fewest/grid/router.hpp>
#include <fewest/io.hpp>

#include "cli/print/record.hpp"
#include "cli/terminal/output.hpp"

namespace fewest::cli {

// The costs with the points that they are between, and their user's units.
struct Matrix {
  const grid::Costs& costs;
  std::span<const grid::Cell> starts, goals;
  bool is_snapped;  // Some are not those that were asked for.
  const io::Coordinates& coordinates;
};

void add_matrix(Record& record, const Matrix& matrix);
void print_summary(Output& out, const Matrix& matrix);

}  // namespace fewest::cli
