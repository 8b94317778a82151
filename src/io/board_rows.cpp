#include "io/board_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <fewest/search/error.hpp>

namespace fewest::io {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_blank_word(std::string_view word) {
  constexpr std::array<std::string_view, 11> words{"x",    "xx",  "b",   "e",     "o",    "none",
                                                   "null", "nil", "nan", "blank", "empty"};
  return std::ranges::find(words, lower_case(word)) != words.end();
}

bool is_blank_sign(char32_t c) { return std::u32string_view(U"_*.-#?□■·⬜⬛").find(c) != std::u32string_view::npos; }

// Sixteen cells with nothing between them, the larger tiles as A to F.
std::optional<std::string> from_hexadecimal(std::string_view text) {
  const std::string lower = lower_case(trim(text));
  if (lower.size() > 19 || lower.find_first_not_of("0123456789abcdef_x/ ") != npos || lower.find('a') == npos)
    return std::nullopt;
  if (std::ranges::count_if(lower, [](char c) { return c != '/' && c != ' '; }) != 16) return std::nullopt;
  std::string spelled;
  for (const char c : lower) spelled += c >= 'a' && c <= 'f' ? fmt::format("{} ", c - 'a' + 10) : fmt::format("{} ", c);
  return spelled;
}

// What is left of a line without its comment and its label, as in "start = [...]  # hard".
std::string_view without_words(std::string_view text) {
  text = text.substr(0, text.find("//"));
  for (std::size_t at = text.find('#'); at != npos; at = text.find('#', at + 1))
    if (const std::string_view rest = trim(text.substr(at + 1)); !rest.empty() && is_letter(rest[0]))
      text = text.substr(0, at);
  if (const std::size_t label = text.find_first_of(":=");
      label != npos &&
      std::ranges::any_of(text.substr(0, label), [](char c) { return is_letter(c) || (c & 0x80) != 0; }))
    text.remove_prefix(label + 1);
  const std::size_t bracket = text.find_first_of("([");
  if (bracket != npos && std::ranges::none_of(text.substr(0, bracket), is_digit) &&
      std::ranges::any_of(text.substr(0, bracket), is_letter))
    text.remove_prefix(bracket);
  return text;
}

bool is_title(std::string_view text) {
  const auto words = words_of(text, " \t,;-_\"'()[]{}|/.0123456789");
  const auto prose = [](std::string_view word) {
    std::string_view rest = word;
    const char32_t first = take_character(rest);
    return !rest.empty() && !is_blank_word(word) && (is_letter(first) || (first >= 0xA1 && !is_box_drawing(first)));
  };
  const std::string_view start = trim(text);
  const auto numbers =
      std::ranges::count_if(words_of(text, " \t,;"), [](std::string_view word) { return to_number(word).has_value(); });
  return std::ranges::any_of(words, prose) && (numbers < 2 || (!is_digit(start[0]) && numbers < 4));
}

bool is_frame(std::string_view text) {
  std::size_t strokes = 0;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (c == '-' || c == '=' || c == '_' || c == '*' || is_box_drawing(c)) {
      ++strokes;
    } else if (c != '+' && c != '|' && c != ':' && c != '`' && !is_space(c)) {
      return false;
    }
  }
  return strokes != 1;
}

class Scanner {
 public:
  Scanner(std::string_view text, std::size_t line) : text_(text), rows_{{{}, line}} {
    const std::string_view inner = trim(text);
    // A semicolon or a bar ends a row when something else stands between that row's tiles.
    const auto ends_rows = [&](char mark) {
      return std::ranges::any_of(words_of(inner, {&mark, 1}),
                                 [](std::string_view part) { return words_of(part, " \t,[](){}").size() > 1; });
    };
    semicolon_ends_row_ = ends_rows(';');
    bar_ends_row_ = ends_rows('|');
    tab_delimits_ = inner.find(' ') == npos && inner.find(',') == npos;
  }

  BoardRows scan() {
    while (!text_.empty()) step();
    if (awaiting_ && last_delimiter_ != '|')
      rows_.back().tokens.push_back({.digits = {}, .column = column_, .is_trailing = true});
    std::erase_if(rows_, [](const BoardRow& row) { return row.tokens.empty(); });
    return std::move(rows_);
  }

 private:
  std::string_view take_run(auto belongs) {
    std::size_t length = 0;
    while (length < text_.size() && belongs(text_[length])) ++length;
    const std::string_view run = text_.substr(0, length);
    text_.remove_prefix(run.size());
    column_ += run.size();
    return run;
  }

  void step() {
    const std::string_view before = text_;
    if (is_digit(text_[0])) return number();
    if (is_letter(text_[0])) {
      if (const std::string_view word = take_run(is_letter); !is_blank_word(word)) refuse(word);
      return add({});
    }
    const char32_t c = take_character(text_);
    ++column_;
    const bool bar = c == '|' || is_box_drawing(c);
    if (c == '-' && !text_.empty() && is_digit(text_[0])) return dash();
    if (is_blank_sign(c)) {
      take_run([&](char next) { return static_cast<char32_t>(next) == c; });
      add({});
    } else if (c == '/' || c == ']' || c == ')' || c == '}' || (c == ';' && semicolon_ends_row_) ||
               (c == '|' && bar_ends_row_)) {
      rows_.push_back({{}, rows_[0].line});
      awaiting_ = false;
      closed_ = true;
    } else if (c == ',' || c == ';' || bar || (c == '\t' && tab_delimits_)) {
      if (awaiting_ || (rows_.back().tokens.empty() && !closed_ && !bar)) add({});
      awaiting_ = !closed_;
      last_delimiter_ = bar ? '|' : c;
    } else if (is_space(c)) {
      ++gap_;
    } else if (c != '[' && c != '(' && c != '{' && c != '"' && c != '\'') {
      refuse(before.substr(0, before.size() - text_.size()));
    }
  }

  void number() {
    // NumPy saves 8 as 8.000000000000000000e+00.
    double value = 0;
    const std::string_view whole(text_.data(), std::from_chars(text_.data(), text_.data() + text_.size(), value).ptr);
    const bool is_written_out = whole.find('+') != npos || (whole.find(".0") != npos &&
                                                            whole.size() > whole.find(".0") + 1 && whole.back() == '0');
    if (is_written_out && value == std::floor(value) && value < 1e9) {
      take_run([left = whole.size()](char) mutable { return left-- > 0; });
      add(std::to_string(static_cast<int>(value)));
    } else {
      add(std::string(take_run(is_digit)));
    }
    after_number_ = column_;
  }

  // Between two numbers a dash only separates them; elsewhere -1 is the blank.
  void dash() {
    if (after_number_ + 1 == column_ && !rows_.back().tokens.empty()) return;
    if (const std::string_view digits = take_run(is_digit); digits != "1") refuse("-" + std::string(digits));
    add({});
  }

  void add(std::string digits) {
    rows_.back().tokens.push_back({std::move(digits), column_, std::exchange(gap_, 0)});
    awaiting_ = closed_ = false;
  }

  [[noreturn]] static void refuse(std::string_view what) { throw Error(fmt::format("{} is not a tile", quote(what))); }

  std::string_view text_;
  BoardRows rows_;
  std::size_t column_ = 0, gap_ = 0, after_number_ = npos - 1;
  bool semicolon_ends_row_, bar_ends_row_, tab_delimits_;
  bool awaiting_ = false;  // A delimiter has had no cell after it yet.
  bool closed_ = false;    // A row has just ended.
  char32_t last_delimiter_ = 0;
};

}  // namespace

Tokens flattened(std::span<const BoardRow> rows) {
  Tokens all;
  for (const BoardRow& row : rows) all.insert(all.end(), row.tokens.begin(), row.tokens.end());
  return all;
}

BoardRows unpacked(BoardRows rows) {
  for (BoardRow& row : rows) {
    Tokens digits;
    for (const Token& token : row.tokens) {
      if (token.digits.empty()) digits.push_back(token);
      for (std::size_t i = 0; i < token.digits.size(); ++i)
        digits.push_back(
            {token.digits.substr(i, 1), token.column - token.digits.size() + 1 + i, i == 0 ? token.gap : 0});
    }
    row.tokens = std::move(digits);
  }
  return rows;
}

bool is_packed(const BoardRows& rows) {
  const Tokens all = flattened(rows);
  const auto digits = flattened(unpacked(rows)).size();
  return digits <= 22 && std::ranges::any_of(all, [&](const Token& token) {
           return token.digits.size() > 2 || (token.digits.size() == 2 && digits >= all.size() * 3 / 2);
         });
}

BoardRows rows_in(const Line& line) {
  if (const auto spelled = from_hexadecimal(line.text)) return Scanner(*spelled, line.number).scan();
  const std::string_view text = without_words(line.text);
  if (text.starts_with("```") || is_frame(text) || is_title(text) || text.find_first_not_of(" \t,;\"") == npos)
    return {};
  return Scanner(text, line.number).scan();
}

}  // namespace fewest::io
