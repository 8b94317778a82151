// The heuristics that a puzzle can have, from the cheapest to the strongest, and their prices.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tiles/frame.hpp"
#include "tiles/planes.hpp"

namespace fewest::tiles {

// Disjoint patterns that cover every tile. In the multi-tile metric, any patterns.
using Partition = std::vector<CellSet>;

struct Rung {
  std::vector<Partition> partitions;

  [[nodiscard]] std::vector<CellSet> patterns() const;  // Of all the partitions, each once.
};

// None if the board is too large for tables, or too thin to need them.
std::vector<Rung> rungs_for(const Puzzle& puzzle);

std::string table_name(const Puzzle& puzzle, CellSet pattern);

// Estimates. A price is the number of search nodes that take as long.
double table_bytes(const Puzzle& puzzle, CellSet pattern);
double build_price(const Puzzle& puzzle, CellSet pattern);
double load_price(const Puzzle& puzzle, CellSet pattern);

}  // namespace fewest::tiles
