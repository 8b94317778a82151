// Works out what each symbol of a maze stands for.
//
// No symbol has a fixed meaning: 0 is the floor beside 1, and the wall beside a space. So each has a
// leaning, and of the two commonest symbols the one that leans more towards being a wall is the wall.
// Where they lean much alike, the one that runs round the border is.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "io/ends/marks.hpp"
#include "io/map_reader.hpp"
#include "io/symbols/alphabet.hpp"

namespace fewest::io {

// A mark is an open cell that a user can name.
enum class Meaning : std::uint8_t { wall, floor, mark };

struct SymbolCount {
  std::uint64_t cells = 0;
  std::uint64_t on_border = 0;
  std::size_t first_line = 0;
};

using SymbolCounts = std::map<Symbol, SymbolCount>;

// What the options say.
struct NamedCells {
  explicit NamedCells(const grid::ReadOptions& options) : wall(options.wall), open(options.open) {}

  [[nodiscard]] bool empty() const { return wall.empty() && open.empty(); }

  // As CellList's, for both.
  void spell_out_numbers() {
    wall.spell_out_numbers();
    open.spell_out_numbers();
  }
  void round_to_floats() {
    wall.round_to_floats();
    open.round_to_floats();
  }

  CellList wall;
  CellList open;
};

struct Legend {
  std::map<Symbol, Meaning> meanings;  // Of every symbol that was counted.
  MarkConvention convention = MarkConvention::letters;
  std::string description;
  std::vector<Diagnostic> warnings;
  bool guessed_that_1_is_wall = false;  // And that 0 is the floor, with no other wall or floor.
};

// Fails, with the options that would settle it, if the walls cannot be told from the floor.
Legend infer_legend(const Source& source, const SymbolCounts& counts, const Alphabet& alphabet, NamedCells named);

// For a symbol that the reader does not know: to add it to either list.
std::vector<Remedy> remedies_for_unknown_symbol(const NamedCells& named, const std::string& symbol);

// For a list that names no cell of the map.
Diagnostic warning_of_unused(const CellList& list, std::string_view role);

}  // namespace fewest::io
