// The heuristics that a puzzle can have, from the cheapest to the strongest, and what their databases cost.
#pragma once

#include <span>
#include <vector>

#include "tiles/frame.hpp"
#include "tiles/pdb/partitions.hpp"

namespace fewest::tiles {

// The databases of one heuristic.
struct PdbLevel {
  std::vector<Partition> partitions;
};

// In order of growing patterns. There are none if the board is too large for them, or is a single line.
std::vector<PdbLevel> levels_for(const Puzzle& puzzle);

// Every pattern of these levels, each once.
std::vector<CellSet> patterns_of(std::span<const PdbLevel> levels);

// Estimates for one database. A cost is the number of search nodes that take as long.
double estimated_bytes(const Puzzle& puzzle, CellSet pattern);
double build_cost(const Puzzle& puzzle, CellSet pattern);
double load_cost(const Puzzle& puzzle, CellSet pattern);

}  // namespace fewest::tiles
