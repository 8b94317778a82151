// Text as people save it: any encoding, any line ends, full-width forms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"

namespace fewest::io {

struct Line {
  std::string_view text;
  std::size_t number = 0;  // From 1.
};

using Lines = std::vector<Line>;

// Makes the source plain UTF-8: without a byte order mark, and with full-width letters, digits and
// punctuation as their ASCII forms. Fails if it is not text.
void make_plain(Source& source);

Lines lines_of(const Source& source);

// Takes the first character off valid UTF-8.
char32_t take_character(std::string_view& text);
std::u32string characters_of(std::string_view text);
std::string to_utf8(char32_t character);

// Whether a character takes two columns in a terminal.
bool is_wide(char32_t character);

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char32_t c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
constexpr bool is_space(char32_t c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
constexpr bool is_box_drawing(char32_t c) { return c >= 0x2500 && c <= 0x257F; }
constexpr bool is_among(std::u32string_view symbols, char32_t c) {
  return symbols.find(c) != std::u32string_view::npos;
}

std::string_view trim_end(std::string_view text);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

// The pieces between any of the separators, leaving out empty ones.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

// Nothing unless all of the text is the number.
std::optional<std::int64_t> to_integer(std::string_view text);
std::optional<double> to_number(std::string_view text);  // With a decimal point or comma.

// The start of a user's text, in quotes, safe to print.
std::string quote(std::string_view text);

}  // namespace fewest::io
