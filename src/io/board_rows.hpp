// The first step in reading boards: from a line of text to rows of tiles.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/text.hpp"

namespace fewest::io {

struct Token {
  std::string digits;        // Empty for a sign that stands for the blank.
  std::size_t column = 0;    // Of its last character.
  std::size_t gap = 0;       // The spaces before it.
  bool is_trailing = false;  // It is only the nothing after a line's last delimiter.
};

using Tokens = std::vector<Token>;

struct BoardRow {
  Tokens tokens;
  std::size_t line = 0;
};

using BoardRows = std::vector<BoardRow>;

// None for a title, a comment or a frame. Throws Error, without a location, at anything else that
// is not part of a board.
BoardRows rows_in(const Line& line);

Tokens flattened(std::span<const BoardRow> rows);

// Whether the rows are of one-digit tiles with nothing between them, and those rows taken apart.
bool is_packed(const BoardRows& rows);
BoardRows unpacked(BoardRows rows);

}  // namespace fewest::io
