// A matrix of costs as text and as JSON.
#pragma once

#include <span>

#include <fewest/grid/router.hpp>
#include <fewest/io.hpp>

#include "cli/print/record.hpp"
#include "cli/terminal/output.hpp"

namespace fewest::cli {

// The costs with the points that they are between, and their user's units. A Place is a Cell or a Position.
template <class Place>
struct Matrix {
  const grid::Costs& costs;
  std::span<const Place> starts, goals;
  bool is_snapped;  // Some are not those that were asked for.
  const io::Coordinates& coordinates;
};

template <class Place>
void add_matrix(Record& record, const Matrix<Place>& matrix);

template <class Place>
void print_summary(Output& out, const Matrix<Place>& matrix);

}  // namespace fewest::cli
