// Finds the arrays that are mazes, in a text that may be a whole program, in one pass over its tokens.
//
// A row is a pair of brackets with only values in it, or a string. An array is a run of rows with
// nothing but commas and comments between them. Small arrays, lists of pairs, and those whose
// names show that they are scratch are not mazes.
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
  std::size_t depth = 0;           // Of the brackets round it.
  std::size_t brackets = 0;        // Which those are, counted through the text.
  std::size_t outer_brackets = 0;  // The same for those round them, if they hold only arrays, and otherwise 0.
  std::size_t items = 0;  // In its brackets, if they are a list. There are more than rows if some row is not plain.
  DeclaredSize declared{};
  bool is_closed = false;    // Those brackets were closed.
  bool is_abridged = false;  // NumPy has printed "..." in it.
  bool is_scratch = false;   // It is named like `visited`.
  bool is_named_as_a_maze = false;
};

// Those that could well be a maze, in the order of the text. If there are none, it gives the likeliest of the others.
std::vector<WrittenArray> find_arrays(const Source& source);

}  // namespace fewest::io
