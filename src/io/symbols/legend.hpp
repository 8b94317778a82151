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

#include "io/map_reader.hpp"
#include "io/symbols/alphabet.hpp"

namespace fewest::io {

// The last three are open cells that a user can name.
enum class Meaning : std::uint8_t { wall, floor, start, goal, mark };

struct SymbolCount {
  std::uint64_t cells = 0;
  std::uint64_t on_border = 0;
  std::size_t first_line = 0;
};

using SymbolCounts = std::map<Symbol, SymbolCount>;

struct Legend {
  std::map<Symbol, Meaning> meanings;  // Of every symbol that was counted.
  std::string description;
  std::vector<Diagnostic> warnings;
  bool guessed_that_1_is_wall = false;  // And that 0 is the floor, with no other wall or floor.
};

// Fails, with the options that would settle it, if the walls cannot be told from the floor.
Legend infer_legend(const Source& source, const SymbolCounts& counts, const Alphabet& alphabet,
                    const grid::ReadOptions& options);

// Whether ReadOptions::wall or ReadOptions::open names a symbol, which is given as its text.
bool is_named_in(std::string_view list, const std::string& symbol);

// What a symbol would mean if it is a mark: start, goal or just mark.
Meaning meaning_as_mark(Symbol symbol);

// Adds a cell to the reading's marks, and to its starts or goals if that is the mark's meaning.
void add_mark(grid::Reading& reading, const std::string& name, Meaning meaning, Cell cell);

// For a symbol that the reader does not know.
std::vector<Remedy> remedies_for_unknown_symbol();

}  // namespace fewest::io
