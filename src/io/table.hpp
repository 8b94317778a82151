// A maze as rows of symbols, before anyone knows which are walls. Every text and array format is
// read into this. Rows are cut into cells on demand, so a huge file is never held a second time.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "io/text.hpp"

namespace fewest::io {

// A character, or a number standing for a longer value.
using Symbol = char32_t;
using Row = std::vector<Symbol>;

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
  static constexpr Symbol first_value = 0x20'0000;

  Symbol intern(std::string text, std::optional<double> number);

  std::map<std::string, Symbol, std::less<>> words_;
  std::map<double, Symbol> numbers_;
  std::vector<std::pair<std::string, std::optional<double>>> values_;
};

struct Table {
  std::string kind;  // For the description: "a drawing", "a NumPy array".
  std::size_t rows = 0;
  std::function<void(std::size_t, Alphabet&, Row&)> cut;  // Appends a row's symbols.
  std::function<std::size_t(std::size_t)> line_of;        // A row's line in the file, or 0.
  std::vector<std::string> warnings{};
};

// A row for each line. `cut` appends a line's symbols, and is false if the line is not laid out as the others are.
Table table_of(const Source& source, std::string kind, Lines lines,
               std::function<bool(std::string_view, Alphabet&, Row&)> cut);

}  // namespace fewest::io
