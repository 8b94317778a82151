// What a piece of text looks like by itself, before anything is known of the maze.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace fewest::io {

// Nothing, a character, a number, or a word such as "wall".
bool is_plain_cell(std::string_view field);

// Nothing but 0, 1, -1 and delimiters.
inline bool has_only_bits(std::string_view line) { return line.find_first_not_of("01-,;| \t\"") == line.npos; }

// One character over and over, as a rule or an outer wall is.
bool is_solid(std::string_view line);

// A letter of any script.
bool is_prose_character(char32_t c);

// Whether a run of letters is a word, and not cells such as "WWWWW" or "XXOX".
bool is_prose_word(std::u32string_view letters);

using HeaderNumbers = std::vector<std::int64_t>;

// The numbers of a line such as "11 17" or "(3, 9)", which has a count, a size and two ends at most. It is
// empty for any other line.
HeaderNumbers header_numbers_in(std::string_view line);

}  // namespace fewest::io
