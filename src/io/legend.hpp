// Works out what each symbol of a maze stands for.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <fewest/grid/read.hpp>

#include "io/table.hpp"

namespace fewest::io {

enum class Meaning : std::uint8_t { wall, floor, start, goal, mark };

struct Tally {
  std::uint64_t cells = 0;
  std::uint64_t on_border = 0;
  std::size_t first_line = 0;
};

using Census = std::map<Symbol, Tally>;

struct Legend {
  std::map<Symbol, Meaning> meanings;
  std::string description;
  std::vector<std::string> warnings;
};

// Whether a --wall or --open list names a symbol, given as its text.
bool is_named_in(std::string_view list, const std::string& text);

// What a symbol would mean if it is a mark.
Meaning as_mark(Symbol symbol);

// Fails, naming the flag that settles it, if the walls cannot be told from the floor.
Legend infer_legend(const Census& census, const Alphabet& alphabet, const grid::ReadOptions& options,
                    const Source& source);

}  // namespace fewest::io
