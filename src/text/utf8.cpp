// A character of n bytes, for n from 2 to 4, has a lead byte that begins with n ones and a zero.
// Each byte after that begins with 10, and carries six bits.
#include "text/utf8.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace fewest::text {
namespace {

constexpr int bits_per_continuation = 6;
constexpr unsigned continuation_payload = 0x3F;
constexpr unsigned continuation_tag = 0x80;

}  // namespace

char32_t take_character(std::string_view& text) {
  assert(!text.empty());
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = std::min<std::size_t>(std::max(std::countl_one(lead), 1), text.size());
  const unsigned lead_payload = length == 1 ? 0xFFU : 0x7FU >> length;
  char32_t character = lead & lead_payload;
  for (std::size_t i = 1; i < length; ++i)
    character = (character << bits_per_continuation) | (static_cast<unsigned char>(text[i]) & continuation_payload);
  text.remove_prefix(length);
  return character;
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take_character(text);
  return characters;
}

std::string to_utf8(char32_t character) {
  if (character < ascii_end) return {static_cast<char>(character)};
  int continuations = 1;
  if (character >= 0x800) ++continuations;     // Two bytes hold 11 bits.
  if (character >= 0x1'0000) ++continuations;  // Three hold 16.
  const unsigned lead_tag = 0xFF80U >> continuations;
  std::string text{static_cast<char>(lead_tag | (character >> (bits_per_continuation * continuations)))};
  for (int i = continuations - 1; i >= 0; --i)
    text += static_cast<char>(continuation_tag | ((character >> (bits_per_continuation * i)) & continuation_payload));
  return text;
}

// It has no early exit, so that the compiler can vectorise it.
bool is_ascii(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char byte : text) all_bits |= static_cast<unsigned char>(byte);
  return all_bits < ascii_end;
}

bool is_wide(char32_t character) {
  const bool is_east_asian = character >= 0x2E80 && character <= 0xD7A3;
  const bool is_emoji = character >= 0x1'F300 || is_among(U"⬛⬜⚫⚪", character);
  return is_east_asian || is_emoji;
}

}  // namespace fewest::text
