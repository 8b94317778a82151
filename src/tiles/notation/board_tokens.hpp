// The first step in reading boards: from a line of text to rows of tiles, as they are written.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "text/budget.hpp"
#include "text/lines.hpp"

namespace fewest::tiles::notation {

// One cell of a board. Its position is kept because a blank may be written as nothing but a hole.
struct Token {
  std::string digits{};            // Empty for a sign that stands for the blank.
  std::size_t column = 0;          // Of its last character.
  std::size_t spaces_before = 0;   // Since the previous token.
  bool is_trailing = false;        // It is only the nothing after a line's last delimiter.
  std::size_t question_marks = 0;  // If it is a run of them. In a board that is the blank, and in a goal any tile.
};

// 0 for the blank. A number that is too large for an int is still too large for a tile.
int value_of(const Token& token);

using Tokens = std::vector<Token>;

struct TokenRow {
  Tokens tokens;
  std::size_t line = 0;
};

using TokenRows = std::vector<TokenRow>;

// A comment begins with //, or with # if a word follows, because that may also be the blank.
std::string_view without_comment(std::string_view line);

// The rows on a line, none of which is empty. A title, a comment or a frame has none. Throws Error,
// without a place, at anything else that is not part of a board.
TokenRows rows_in(const text::TextLine& line, text::Budget& budget);

std::size_t count_tokens(std::span<const TokenRow> rows);
Tokens flattened(std::span<const TokenRow> rows);

// Whether the rows are of one-digit tiles with nothing between them, as in "867/254/301".
bool is_packed(const TokenRows& rows);

// The rows with each digit as a token of its own.
TokenRows unpacked(TokenRows rows);

}  // namespace fewest::tiles::notation
