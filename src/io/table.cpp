#include "io/table.hpp"

#include <fmt/core.h>

#include <cmath>

#include "io/text.hpp"

namespace fewest::io {

Symbol Alphabet::of_text(std::string_view text) {
  if (text.empty()) return empty;
  std::string_view rest = text;
  if (const char32_t first = take_character(rest); rest.empty()) return first;
  if (const auto number = to_number(text)) return of_number(*number);
  const std::string lower = lower_case(text);
  if (lower == "true" || lower == "false") return lower == "true" ? '1' : '0';
  if (lower == "none" || lower == "null") return empty;
  if (lower == "start") return 'S';
  if (lower == "end" || lower == "goal" || lower == "exit" || lower == "finish") return 'G';
  if (const auto known = words_.find(lower); known != words_.end()) return known->second;
  return words_[lower] = intern(lower, std::nullopt);
}

Symbol Alphabet::of_number(double number) {
  if (std::isnan(number)) return of_text("not a number");
  if (number >= 0 && number <= 9 && number == std::floor(number)) return '0' + static_cast<Symbol>(number);
  const auto [entry, is_new] = numbers_.try_emplace(number);
  if (is_new) entry->second = intern({}, number);
  return entry->second;
}

Symbol Alphabet::intern(std::string text, std::optional<double> number) {
  values_.emplace_back(std::move(text), number);
  return first_value + static_cast<Symbol>(values_.size() - 1);
}

std::string Alphabet::text_of(Symbol symbol) const {
  if (symbol < first_value) return symbol == empty ? "" : to_utf8(symbol);
  const auto& [text, number] = values_[symbol - first_value];
  return number ? fmt::format("{}", *number) : text;
}

std::string Alphabet::name_of(Symbol symbol) const {
  if (symbol == empty) return "an empty cell";
  if (symbol == ' ') return "a space";
  return number_of(symbol) ? text_of(symbol) : quote(text_of(symbol));
}

std::optional<double> Alphabet::number_of(Symbol symbol) const {
  if (is_digit(symbol)) return symbol - '0';
  return symbol < first_value ? std::nullopt : values_[symbol - first_value].second;
}

Table table_of(const Source& source, std::string kind, Lines lines,
               std::function<bool(std::string_view, Alphabet&, Row&)> cut) {
  const auto rows = std::make_shared<const Lines>(std::move(lines));
  return {std::move(kind), rows->size(),
          [&source, rows, cut = std::move(cut)](std::size_t row, Alphabet& alphabet, Row& cells) {
            if (!cut((*rows)[row].text, alphabet, cells))
              source.fail((*rows)[row].number, "this row is not spaced as the others are");
            source.passed((*rows)[row].text.size());
          },
          [rows](std::size_t row) { return (*rows)[row].number; }};
}

}  // namespace fewest::io
