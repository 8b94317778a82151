// Characters, and their encoding as UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace fewest::text {

inline constexpr char32_t ascii_end = 0x80;  // The first code that is not ASCII.
inline constexpr char32_t last_character = 0x10'FFFF;

// Takes the first character off a text that is not empty. If the text is not UTF-8 the character is
// meaningless, but at least one byte is taken.
char32_t take_character(std::string_view& text);

std::u32string characters_of(std::string_view text);
std::string to_utf8(char32_t character);

bool is_ascii(std::string_view text);

// Whether a character takes two columns in a terminal.
bool is_wide(char32_t character);

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_space(char32_t c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
constexpr bool is_box_drawing(char32_t c) { return c >= U'─' && c <= U'╿'; }
constexpr bool is_among(std::u32string_view characters, char32_t c) {
  return characters.find(c) != std::u32string_view::npos;
}

}  // namespace fewest::text
