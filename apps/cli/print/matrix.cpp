#include "cli/print/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "cli/print/units.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

// The table and the lines round it fit on one screen.
constexpr std::size_t most_starts_printed = 20;

void add_cost_rows(Record& record, std::string_view key, const grid::Costs& costs, const io::Coordinates& units) {
  std::vector<double> in_units(costs.cols);
  record.add_list(key, [&](auto add) {
    for (std::size_t row = 0; row < costs.rows; ++row) {
      for (std::size_t col = 0; col < costs.cols; ++col) in_units[col] = units.distance_from_map(costs.at(row, col));
      add(in_units);
    }
  });
}

// Six digits, and no exponent for a cost that merely has more before its point.
std::string matrix_entry(double cost) {
  if (std::isinf(cost)) return "-";
  return cost >= 1e5 && cost < 1e12 ? fmt::format("{:.0f}", cost) : fmt::format("{:.6g}", cost);
}

// A column of the printed table, with its heading first.
struct MatrixColumn {
  std::vector<std::string> entries;
  std::size_t width = 0;

  void add(std::string entry) {
    width = std::max(width, entry.size());
    entries.push_back(std::move(entry));
  }
};

// Prints as much of its top left as fits, and says if that is not all.
template <class Place>
void print_cost_table(Output& out, const Matrix<Place>& matrix) {
  constexpr std::size_t gap = 2;
  const auto& [costs, starts, goals, is_snapped, coordinates] = matrix;
  const std::size_t rows = std::min(costs.rows, most_starts_printed);
  MatrixColumn labels;
  labels.add("from \\ to");
  for (const Place start : starts.first(rows)) labels.add(text_of(coordinates, start));

  std::vector<MatrixColumn> columns;
  std::size_t width = labels.width;
  for (std::size_t col = 0; col < costs.cols; ++col) {
    MatrixColumn column;
    column.add(text_of(coordinates, goals[col]));
    for (std::size_t row = 0; row < rows; ++row)
      column.add(matrix_entry(coordinates.distance_from_map(costs.at(row, col))));
    width += gap + column.width;
    if (col > 0 && std::cmp_greater(width, out.style().width)) break;
    columns.push_back(std::move(column));
  }

  for (std::size_t line = 0; line <= rows; ++line) {
    out.print("{:<{}}", labels.entries[line], labels.width);
    for (const MatrixColumn& column : columns) out.print("{:>{}}", column.entries[line], gap + column.width);
    out.write("\n");
  }
  if (rows < costs.rows || columns.size() < costs.cols)
    out.print("This is only the first {} and {}: -o saves them all, and --json prints them.\n",
              support::counted(rows, "row"), support::counted(columns.size(), "column"));
}

}  // namespace

template <class Place>
void add_matrix(Record& record, const Matrix<Place>& matrix) {
  const grid::Costs& costs = matrix.costs;
  const grid::Reading& reading = matrix.coordinates.reading();
  record.add_outcome(costs.status, costs.algorithm, costs.stats);
  if (!costs) {
    record.add("message", why_not(costs.status));
    return;
  }
  if (matrix.is_snapped)
    record.add("snapped", true).add_places("starts", matrix.starts, reading).add_places("goals", matrix.goals, reading);
  add_cost_rows(record, "costs", costs, io::Coordinates(reading));
  if (reading.world) add_cost_rows(record, "world_costs", costs, io::Coordinates(reading, io::Axes::world));
}

template <class Place>
void print_summary(Output& out, const Matrix<Place>& matrix) {
  const grid::Costs& costs = matrix.costs;
  if (!costs) return out.print("{}\n", sentence(why_not(costs.status)));
  out.print("Costs from {} to {}, as {}.", support::counted(costs.rows, "start"), support::counted(costs.cols, "goal"),
            axes_text(matrix.coordinates));
  const auto missing = std::ranges::count_if(costs.values, [](double cost) { return std::isinf(cost); });
  if (missing > 0)
    out.print(" There is no route for {}, shown as -.", support::counted(static_cast<std::uint64_t>(missing), "pair"));
  out.write("\n");
  print_cost_table(out, matrix);
  out.print("{}\n", effort(costs.algorithm, costs.stats));
}

template void add_matrix(Record&, const Matrix<grid::Cell>&);
template void print_summary(Output&, const Matrix<grid::Cell>&);
template void add_matrix(Record&, const Matrix<grid::Position>&);
template void print_summary(Output&, const Matrix<grid::Position>&);

}  // namespace fewest::cli
