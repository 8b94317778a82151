#include "io/symbols/number_grid.hpp"

#include <utility>

#include "io/symbols/symbol_grid.hpp"
#include "io/symbols/weight_map.hpp"

namespace fewest::io {

grid::Reading read_number_map(const Source& source, const NumberGrid& grid, const grid::ReadOptions& options) {
  require_readable_size(source, grid.rows, grid.cols);
  if (grid.rows == 0 || grid.cols == 0) source.fail(ErrorCode::malformed, "it is empty: there are no cells");
  NamedCells named(options);
  if (grid.is_single_precision) {
    named.round_to_floats();
  }
  if (options.weights) {
    WeightMap map(source, grid.rows, grid.cols, std::move(named));
    grid.scan([&](std::span<const double> row, std::size_t line) {
      for (const double number : row) map.add_number(number, line);
      source.budget().spend(row.size());
    });
    return std::move(map).finish(grid.kind);
  }
  const auto scan = [&](Alphabet& alphabet, const SymbolRowVisitor& visit) {
    Symbols cells(static_cast<std::size_t>(grid.cols));
    grid.scan([&](std::span<const double> row, std::size_t line) {
      for (std::size_t col = 0; col < row.size(); ++col) cells[col] = alphabet.of_number(row[col]);
      visit(cells, line);
    });
  };
  return read_symbol_map(source, {.kind = grid.kind, .rows = grid.rows, .scan = scan}, std::move(named));
}

}  // namespace fewest::io
