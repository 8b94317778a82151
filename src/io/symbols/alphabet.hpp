// Gives each different value in a maze's cells a number of its own, so that a cell takes 4 bytes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/symbols/cell_list.hpp"

namespace fewest::io {

// What a cell means that is written as a word, such as "wall" or "exit".
enum class WordMeaning : std::uint8_t { unknown, wall, floor, nothing, start, goal };
WordMeaning meaning_of_word(std::string_view lower_case_word);

// A character stands for itself. A word, or a number other than a single digit, is past the last character.
using Symbol = char32_t;

// A number with a decimal point; or True or False, which are 1 and 0; or NA and its kin, which are NaN.
std::optional<double> number_in_cell(std::string_view text);

inline bool is_digit_value(double number) { return number >= 0 && number <= 9 && number == static_cast<int>(number); }

class Alphabet {
 public:
  static constexpr Symbol empty = 0;  // A spreadsheet's cell with nothing in it.

  Symbol of_word(std::string_view text);  // For anything but a number. Case does not matter in a word.
  Symbol of_number(double number);

  [[nodiscard]] std::string text_of(Symbol symbol) const;
  [[nodiscard]] std::string name_of(Symbol symbol) const;  // For a message.
  [[nodiscard]] std::optional<double> number_of(Symbol symbol) const;
  [[nodiscard]] bool is_in(const CellList& list, Symbol symbol) const;

 private:
  struct Value {
    std::string word;
    std::optional<double> number;
  };

  static constexpr Symbol first_value = 0x20'0000;  // Four bytes of UTF-8 hold 21 bits.

  Symbol add(Value value);
  [[nodiscard]] const Value* value_of(Symbol symbol) const;  // Null for a character.

  std::map<std::string, Symbol, std::less<>> words_;
  std::map<double, Symbol> numbers_;
  std::optional<Symbol> nan_;  // It has no place in the order of numbers_.
  std::vector<Value> values_;
};

}  // namespace fewest::io
