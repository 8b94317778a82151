#include "text/quoting.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "text/utf8.hpp"

namespace fewest::text {
namespace {

// Whether these bytes are the one valid encoding of the character that was decoded from them.
bool is_well_formed(std::string_view bytes, char32_t character) {
  const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
  return character <= last_character && !is_surrogate && to_utf8(character) == bytes;
}

// A terminal obeys these, where it would show any other character.
bool is_control(char32_t c) {
  const bool is_c0_or_c1 = c < ' ' || (c >= 0x7F && c <= 0x9F);
  const bool breaks_the_line = c == 0x2028 || c == 0x2029;
  const bool marks_a_direction = c == 0x061C || c == 0x200E || c == 0x200F;
  const bool overrides_a_direction = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return is_c0_or_c1 || breaks_the_line || marks_a_direction || overrides_a_direction;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    std::string_view rest = text;
    const char32_t character = take_character(rest);
    const std::string_view bytes = text.substr(0, text.size() - rest.size());
    if (!is_well_formed(bytes, character) || (character < ascii_end && is_control(character))) {
      // Only one byte is escaped, because a good character may begin at the next.
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
      text.remove_prefix(1);
      continue;
    }
    if (is_control(character)) {
      shown += fmt::format("\\u{:04x}", std::uint32_t{character});
    } else {
      shown += bytes;
    }
    text = rest;
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr int most_characters = 24;  // Enough to find the place in the file, and still one short line.
  std::string_view rest = text;
  for (int count = 0; count < most_characters && !rest.empty(); ++count) take_character(rest);
  return fmt::format("'{}{}'", printable(text.substr(0, text.size() - rest.size())), rest.empty() ? "" : "...");
}

}  // namespace fewest::text
