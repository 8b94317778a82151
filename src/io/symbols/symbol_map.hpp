// From rows of symbols to a Map, in two passes: one counts the symbols, and the other fills the map in.
// Beside the map itself, it holds one row.
#pragma once

#include "io/symbols/symbol_rows.hpp"

namespace fewest::io {

// Gives the symbols their meanings; or, if the options ask, takes numbers as weights.
grid::Reading read_symbol_map(const Source& source, const SymbolRows& rows, const grid::ReadOptions& options);

}  // namespace fewest::io
