#include "io/text/cell_text.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "io/symbols/alphabet.hpp"
#include "text/numbers.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

// Such as "0110" or "10110101", which are cells with nothing between them.
bool is_run_of_cells(std::string_view number) {
  constexpr std::size_t too_long_for_a_value = 8;
  const bool has_leading_zero = number.size() > 1 && number[0] == '0' && text::is_digit(number[1]);
  return has_leading_zero || (number.size() >= too_long_for_a_value && text::consists_of(number, "01"));
}

}  // namespace

bool is_plain_cell(std::string_view field) {
  std::string_view after_first = field;
  if (!field.empty()) text::take_character(after_first);
  if (after_first.empty()) return true;
  if (text::to_number(field) || number_in_cell(field)) return !is_run_of_cells(field);
  return text::has_thousands_marks(field, ',') || meaning_of_word(text::lower_case(field)) != WordMeaning::unknown;
}

bool is_solid(std::string_view line) {
  line = text::trim(line);
  if (line.empty()) return false;
  const char32_t first = text::take_character(line);
  while (!line.empty())
    if (text::take_character(line) != first) return false;
  return true;
}

bool is_prose_character(char32_t c) {
  const bool is_alphabetic = c >= U'À' && c < 0x2000 && c != U'×';
  const bool is_east_asian = c >= 0x3040 && c <= 0xD7A3;
  return text::is_letter(c) || is_alphabetic || is_east_asian;
}

bool is_prose_word(std::u32string_view letters) {
  constexpr std::size_t longest_word = 40;
  if (letters.size() < 2 || letters.size() > longest_word) return false;
  const std::set<char32_t> different(letters.begin(), letters.end());
  if (different.size() * 2 <= letters.size()) return false;
  if (*different.rbegin() >= text::ascii_end) return true;
  return different.size() >= 3 && letters.find_first_of(U"aeiouyAEIOUY") != std::u32string_view::npos;
}

HeaderNumbers header_numbers_in(std::string_view line) {
  constexpr std::string_view separators = " \t,;\"xX*()";
  constexpr std::size_t longest_header = 100;
  constexpr std::size_t most_numbers = 7;
  constexpr std::size_t most_digits = 7;                      // Those of Map::max_side.
  line = line.substr(0, line.find_last_not_of(" \t,;") + 1);  // A spreadsheet pads a header to its own width.
  if (text::trim(line).size() > longest_header) return {};
  HeaderNumbers numbers;
  for (const std::string_view word : text::words_of(line, separators)) {
    const auto number = text::to_integer(word);
    if (!number || *number < -1 || word.size() > most_digits || is_run_of_cells(word)) return {};
    numbers.push_back(*number);
  }
  return numbers.size() <= most_numbers ? numbers : HeaderNumbers{};
}

}  // namespace fewest::io
