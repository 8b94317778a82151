// Searching, trimming and splitting text. No locale has a say in any of it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/words.hpp"

namespace fewest::text {

constexpr bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }
constexpr bool contains(std::string_view text, char c) { return text.find(c) != text.npos; }

constexpr bool contains_any_of(std::string_view text, std::string_view bytes) {
  return text.find_first_of(bytes) != text.npos;
}

// It is true of an empty text.
constexpr bool consists_of(std::string_view text, std::string_view bytes) {
  return text.find_first_not_of(bytes) == text.npos;
}

std::string_view trim_end(std::string_view text);
std::string_view trim(std::string_view text);

using support::lower_case;

// The pieces between any of the separators, leaving out empty ones.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

}  // namespace fewest::text
