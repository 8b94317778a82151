// Gives each different value in a maze's cells a number of its own, so that a cell takes 4 bytes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fewest::io {

// A character stands for itself. A word, or a number other than a single digit, is past the last character.
using Symbol = char32_t;

class Alphabet {
 public:
  static constexpr Symbol empty = 0;  // A spreadsheet's cell with nothing in it.

  // Spellings of one value, such as 1, 1.0 and True, get one symbol.
  Symbol of_text(std::string_view text);
  Symbol of_number(double number);

  [[nodiscard]] std::string text_of(Symbol symbol) const;
  [[nodiscard]] std::string name_of(Symbol symbol) const;  // For a message.
  [[nodiscard]] std::optional<double> number_of(Symbol symbol) const;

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
  std::vector<Value> values_;
};

}  // namespace fewest::io
