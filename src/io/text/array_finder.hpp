// Finds the array that is the maze, in a text that may be a whole program, in one pass over its tokens.
//
// A row is a pair of brackets with only values in it, or a string. An array is a run of rows with
// nothing but commas and comments between them. The maze is the largest array, unless its name shows
// that it is scratch.
#pragma once

#include <cstddef>
#include <vector>

#include "io/map_reader.hpp"

namespace fewest::io {

// Fewer cells than this are more likely a list of directions or the like.
inline constexpr std::size_t smallest_likely_maze = 3 * 3;

// As in `int maze[7][11]`. Both are 0 if there is none.
struct DeclaredSize {
  std::size_t rows = 0;
  std::size_t cols = 0;
};

struct WrittenArray {
  TextLines rows{};  // What is between each row's brackets or quotes.
  bool is_of_strings = false;
  std::size_t cells = 0;
  std::size_t depth = 0;  // Of the brackets round it.
  DeclaredSize declared{};
  bool is_closed = false;    // Those brackets were closed.
  bool is_abridged = false;  // NumPy has printed "..." in it.
  bool is_scratch = false;   // It is named like `visited`.
};

// As in `goal = (4, 5)`.
struct NamedEnd {
  bool is_start;
  Cell place;
  std::size_t line;
};

struct FoundArrays {
  WrittenArray best{};         // It has no rows if there is none.
  std::size_t candidates = 0;  // How many could well be a maze.
  std::vector<NamedEnd> ends{};
};

FoundArrays find_arrays(const Source& source);

}  // namespace fewest::io
