#include "io/text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include <fewest/grid/map.hpp>

namespace fewest::io {

Lines lines_of(const Source& source) {
  constexpr std::size_t max_lines = std::size_t{4} * grid::Map::max_side;
  const std::string_view text = source.bytes();
  Lines lines;
  for (std::size_t at = 0; at < text.size();) {
    if (lines.size() == max_lines) source.fail("the file is too large: the limit is 4,000,000 lines");
    const std::size_t end = std::min(text.find('\n', at), text.size());
    std::string_view line = text.substr(at, end - at);
    while (line.ends_with('\r') || line.ends_with('\x1A')) line.remove_suffix(1);
    lines.push_back({line, lines.size() + 1});
    source.passed(line.size() + 1);
    at = end + 1;
  }
  return lines;
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = std::min<std::size_t>(std::max(std::countl_one(lead), 1), text.size());
  char32_t character = length == 1 ? lead : lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) character = character << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
  text.remove_prefix(length);
  return character;
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take_character(text);
  return characters;
}

std::string to_utf8(char32_t character) {
  if (character < 0x80) return {static_cast<char>(character)};
  const int trailing = 1 + (character >= 0x800 ? 1 : 0) + (character >= 0x10000 ? 1 : 0);
  std::string text{static_cast<char>(0xFF80U >> trailing | character >> 6 * trailing)};
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> 6 * i & 0x3F));
  return text;
}

bool is_wide(char32_t character) {
  return (character >= 0x2E80 && character <= 0xD7A3) || character >= 0x1F300 || character == U'⬛' ||
         character == U'⬜' || character == U'⚫' || character == U'⚪';
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return trim_end(text);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  return lower;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;
       at += words.back().size())
    words.push_back(text.substr(at, text.find_first_of(separators, at) - at));
  return words;
}

namespace {

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  if (text.size() > 1 && text.front() == '+') text.remove_prefix(1);
  Number number{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  return fault == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<std::int64_t> to_integer(std::string_view text) { return parse_whole<std::int64_t>(text); }

std::optional<double> to_number(std::string_view text) {
  if (text.find(',') == std::string_view::npos) return parse_whole<double>(text);
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  return parse_whole<double>(pointed);
}

std::string quote(std::string_view text) {
  std::string shown = "'";
  for (int count = 0; !text.empty() && count < 24; ++count) {
    const char32_t character = take_character(text);
    shown += character < ' ' || (character >= 0x7F && character < 0xA0) ? "?" : to_utf8(character);
  }
  return shown + (text.empty() ? "'" : "...'");
}

}  // namespace fewest::io
