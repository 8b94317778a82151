#include "io/symbols/alphabet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::io {

std::optional<double> number_in_cell(std::string_view text) {
  if (!text::contains(text, ','))
    if (const auto number = text::to_number(text)) return number;
  const std::string word = text::lower_case(text);
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  if (word == "na" || word == "n/a" || word == "#n/a" || word == "<na>" || word == "nodata") return NAN;
  return word == "∞" ? std::optional(HUGE_VAL) : std::nullopt;
}

namespace {

struct CellWord {
  std::string_view word;
  WordMeaning meaning;
};

constexpr auto cell_words = std::to_array<CellWord>({
    {"wall", WordMeaning::wall},
    {"blocked", WordMeaning::wall},
    {"obstacle", WordMeaning::wall},
    {"open", WordMeaning::floor},
    {"path", WordMeaning::floor},
    {"free", WordMeaning::floor},
    {"floor", WordMeaning::floor},
    {"empty", WordMeaning::floor},
    {"none", WordMeaning::nothing},
    {"null", WordMeaning::nothing},
    {"start", WordMeaning::start},
    {"end", WordMeaning::goal},
    {"goal", WordMeaning::goal},
    {"exit", WordMeaning::goal},
    {"finish", WordMeaning::goal},
});

}  // namespace

WordMeaning meaning_of_word(std::string_view lower_case_word) {
  const auto found = std::ranges::find(cell_words, lower_case_word, &CellWord::word);
  return found == cell_words.end() ? WordMeaning::unknown : found->meaning;
}

Symbol Alphabet::of_word(std::string_view text) {
  if (text.empty()) return empty;
  std::string_view rest = text;
  if (const char32_t first = text::take_character(rest); rest.empty()) return first;
  const std::string word = text::lower_case(text);
  const WordMeaning meaning = meaning_of_word(word);
  if (meaning == WordMeaning::nothing) return empty;
  if (meaning == WordMeaning::start) return 'S';
  if (meaning == WordMeaning::goal) return 'G';
  const auto [entry, is_new] = words_.try_emplace(word);
  if (is_new) entry->second = add({word, std::nullopt});
  return entry->second;
}

Symbol Alphabet::of_number(double number) {
  if (is_digit_value(number)) return '0' + static_cast<Symbol>(number);
  if (std::isnan(number)) return nan_ ? *nan_ : nan_.emplace(add({{}, std::abs(number)}));
  const auto [entry, is_new] = numbers_.try_emplace(number);
  if (is_new) entry->second = add({{}, number});
  return entry->second;
}

std::string Alphabet::text_of(Symbol symbol) const {
  if (const Value* const value = value_of(symbol))
    return value->number ? fmt::format("{}", *value->number) : value->word;
  return symbol == empty ? "" : text::to_utf8(symbol);
}

std::string Alphabet::name_of(Symbol symbol) const {
  if (symbol == empty) return "an empty cell";
  if (symbol == ' ') return "a space";
  return number_of(symbol) ? text_of(symbol) : text::quote(text_of(symbol));
}

std::optional<double> Alphabet::number_of(Symbol symbol) const {
  if (text::is_digit(symbol)) return symbol - '0';
  const Value* const value = value_of(symbol);
  return value != nullptr ? value->number : std::nullopt;
}

// A space in the list also names an empty cell.
bool Alphabet::is_in(const CellList& list, Symbol symbol) const {
  const Value* const value = value_of(symbol);
  if (value == nullptr) return list.has_character(symbol == empty ? ' ' : symbol);
  return value->number ? list.has_number(*value->number) : list.has_word(value->word);
}

Symbol Alphabet::add(Value value) {
  values_.push_back(std::move(value));
  return first_value + static_cast<Symbol>(values_.size() - 1);
}

// A row that was cut in the middle of a character can decode to any number, so both ends are checked.
const Alphabet::Value* Alphabet::value_of(Symbol symbol) const {
  return symbol >= first_value && symbol - first_value < values_.size() ? &values_[symbol - first_value] : nullptr;
}

}  // namespace fewest::io
