#include "tiles/notation/board_tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include <fewest/search/error.hpp>

#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::tiles::notation {
namespace {

using text::is_digit;
using text::is_letter;

constexpr auto nowhere = std::string_view::npos;

bool is_blank_word(std::string_view word) {
  constexpr std::array<std::string_view, 11> words{"x",    "xx",  "b",   "e",     "o",    "none",
                                                   "null", "nil", "nan", "blank", "empty"};
  return std::ranges::find(words, text::lower_case(word)) != words.end();
}

bool is_blank_sign(char32_t c) { return text::is_among(U"_*.-#?□■·⬜⬛", c); }

// A 4x4 board may be written with a character for each cell, the larger tiles as A to F. This spells it in decimal.
std::optional<std::string> from_hexadecimal(std::string_view line) {
  constexpr std::ptrdiff_t cells = 16;
  constexpr std::size_t longest = cells + 3;  // With something between the rows.
  line = text::trim(line);
  if (line.size() > longest) return std::nullopt;
  const std::string lower = text::lower_case(line);
  if (!text::consists_of(lower, "0123456789abcdef_x/ ") || !text::contains(lower, 'a')) return std::nullopt;
  if (std::ranges::count_if(lower, [](char c) { return c != '/' && c != ' '; }) != cells) return std::nullopt;
  std::string decimal;
  for (const char c : lower) decimal += c >= 'a' && c <= 'f' ? fmt::format("{} ", c - 'a' + 10) : fmt::format("{} ", c);
  return decimal;
}

// Takes off a label such as "start =" or "Goal:", and a name before a bracket such as "np.array(".
std::string_view without_label(std::string_view line) {
  const auto has_letter = [](std::string_view part) { return std::ranges::any_of(part, is_letter); };
  if (const std::size_t sign = line.find_first_of(":="); sign != nowhere) {
    const std::string_view label = line.substr(0, sign);
    if (has_letter(label) || !text::is_ascii(label)) line.remove_prefix(sign + 1);
  }
  if (const std::size_t bracket = line.find_first_of("(["); bracket != nowhere) {
    const std::string_view name = line.substr(0, bracket);
    if (has_letter(name) && std::ranges::none_of(name, is_digit)) line.remove_prefix(bracket);
  }
  return line;
}

// A word of two or more characters, in any script, that does not stand for the blank.
bool is_prose(std::string_view word) {
  std::string_view rest = word;
  const char32_t first = text::take_character(rest);
  const bool begins_with_letter = is_letter(first) || (first >= U'¡' && !text::is_box_drawing(first));
  return begins_with_letter && !rest.empty() && !is_blank_word(word);
}

// Prose with few numbers. With more, or with a number first, it is a row of tiles that has a fault.
bool is_title(std::string_view line) {
  if (std::ranges::none_of(text::words_of(line, " \t,;-_\"'()[]{}|/.0123456789"), is_prose)) return false;
  const auto numbers = std::ranges::count_if(text::words_of(line, " \t,;"),
                                             [](std::string_view word) { return text::to_number(word).has_value(); });
  constexpr std::ptrdiff_t smallest_row = 2;
  constexpr std::ptrdiff_t smallest_board = 4;
  return numbers < (is_digit(text::trim(line).front()) ? smallest_row : smallest_board);
}

// A rule between rows, such as "+---+---+". A lone stroke is the blank instead.
bool is_frame(std::string_view line) {
  std::size_t strokes = 0;
  while (!line.empty()) {
    const char32_t c = text::take_character(line);
    if (text::is_among(U"-=_*", c) || text::is_box_drawing(c)) {
      ++strokes;
    } else if (!text::is_among(U"+|:`", c) && !text::is_space(c)) {
      return false;
    }
  }
  return strokes != 1;
}

// A semicolon or a bar ends a row if something else stands between that row's tiles.
bool ends_rows(char mark, std::string_view line) {
  return std::ranges::any_of(text::words_of(line, {&mark, 1}),
                             [](std::string_view part) { return text::words_of(part, " \t,[](){}").size() > 1; });
}

// A board has one blank, so several dashes that stand alone, as in "4 - _ - 6", are between its cells.
bool has_spaced_dashes(std::string_view line) {
  const std::vector<std::string_view> words = text::words_of(line, " \t/");
  const std::ptrdiff_t dashes = std::ranges::count(words, "-");
  return dashes >= 2 && 3 * dashes >= std::ssize(words);  // Fewer are the blanks of a start and its goal.
}

// As NumPy saves 8, which is 8.000000000000000000e+00, or as a spreadsheet does, which is 8.0.
bool is_written_as_real(std::string_view number) {
  return text::contains(number, '+') || (text::contains(number, ".0") && number.ends_with('0'));
}

// Cuts one line into tokens. Two delimiters with nothing between them have the blank there.
class RowScanner {
 public:
  RowScanner(std::string_view line, std::size_t line_number)
      : rest_(line),
        rows_{{{}, line_number}},
        semicolon_ends_row_(ends_rows(';', text::trim(line))),
        bar_ends_row_(ends_rows('|', text::trim(line))),
        dash_delimits_(text::contains(line, " - ") && has_spaced_dashes(line)),
        tab_delimits_(!text::contains_any_of(text::trim(line), " ,")) {}

  TokenRows scan(text::Budget& budget) {
    for (; !rest_.empty(); budget.spend(1)) {
      if (is_digit(rest_.front())) {
        scan_number();
      } else if (is_letter(rest_.front())) {
        scan_word();
      } else {
        scan_sign();
      }
    }
    if (awaits_cell_ && !last_delimiter_was_bar_) row().push_back({.column = column_, .is_trailing = true});
    std::erase_if(rows_, [](const TokenRow& scanned) { return scanned.tokens.empty(); });
    return std::move(rows_);
  }

 private:
  Tokens& row() { return rows_.back().tokens; }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    column_ += taken.size();
    return taken;
  }

  std::string_view take_while(auto belongs) {
    return take(static_cast<std::size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin()));
  }

  void scan_number() {
    constexpr double too_large = 1e9;  // For an int, and far too large for a tile.
    const text::LeadingNumber number = text::leading_number(rest_);
    const double value = number.value.value_or(0);
    if (is_written_as_real(rest_.substr(0, number.length)) && value == std::floor(value) && value < too_large) {
      take(number.length);
      add_tile(std::to_string(static_cast<int>(value)));
    } else {
      add_tile(std::string(take_while(is_digit)));
    }
  }

  void scan_word() {
    if (const std::string_view word = take_while(is_letter); !is_blank_word(word)) refuse_as_tile(word);
    add_blank();
  }

  void scan_sign() {
    const std::string_view before = rest_;
    const char32_t c = text::take_character(rest_);
    ++column_;
    const bool is_bar = c == '|' || text::is_box_drawing(c);
    const bool ends_row =
        text::is_among(U"/])}", c) || (c == ';' && semicolon_ends_row_) || (c == '|' && bar_ends_row_);
    const bool is_tab_between_fields = c == '\t' && tab_delimits_;
    if ((text::is_space(c) && !is_tab_between_fields) || (c == '-' && is_between_cells())) {
      ++spaces_;  // Such a dash only separates cells. But where it is the only gap, as in "1234-5678", it is the hole.
    } else if (c == '-' && dash_delimits_ && !row().empty() && !awaits_cell_) {
      note_delimiter(false);
    } else if (c == '-' && !rest_.empty() && is_digit(rest_.front()) && !begins_packed_row()) {
      scan_minus_one();
    } else if (is_blank_sign(c)) {
      const std::size_t signs = 1 + take_while([&](char next) { return static_cast<char32_t>(next) == c; }).size();
      add_blank();
      if (c == '?') row().back().question_marks = signs;
    } else if (ends_row) {
      rows_.push_back({{}, rows_.front().line});
      awaits_cell_ = false;
      row_just_ended_ = true;
    } else if (c == ',' || c == ';' || is_bar || is_tab_between_fields) {
      note_delimiter(is_bar);
    } else if (!text::is_among(U"[({\"'", c)) {
      refuse_as_tile(before.substr(0, before.size() - rest_.size()));
    }
  }

  // Whether the sign that has just been taken touches a cell on each side, as in "4-_-6".
  bool is_between_cells() {
    if (row().empty() || awaits_cell_ || row().back().column + 1 != column_ || rest_.empty()) return false;
    std::string_view rest = rest_;
    const char32_t next = text::take_character(rest);
    return is_digit(next) || is_letter(next) || (is_blank_sign(next) && next != '-');
  }

  // Whether the dash that has just been taken and the digits after it are a whole row, as in "-46".
  bool begins_packed_row() {
    if (!row().empty()) return false;
    const std::string_view digits = text::trim(rest_.substr(0, rest_.find('/')));
    return digits.size() > 1 && text::consists_of(digits, "0123456789");
  }

  // -1 is the blank.
  void scan_minus_one() {
    if (const std::string_view digits = take_while(is_digit); digits != "1") refuse_as_tile("-" + std::string(digits));
    add_blank();
  }

  // A bar at the start of a line is the frame, but any other delimiter there follows an empty cell.
  void note_delimiter(bool is_bar) {
    const bool begins_line = row().empty() && !row_just_ended_;
    if (awaits_cell_ || (begins_line && !is_bar)) add_blank();
    awaits_cell_ = !row_just_ended_;
    last_delimiter_was_bar_ = is_bar;
  }

  void add_blank() { add_tile({}); }

  void add_tile(std::string digits) {
    row().push_back({std::move(digits), column_, std::exchange(spaces_, 0)});
    awaits_cell_ = false;
    row_just_ended_ = false;
  }

  [[noreturn]] static void refuse_as_tile(std::string_view what) {
    throw Error(ErrorCode::malformed, fmt::format("{} is not a tile", text::quote(what)));
  }

  std::string_view rest_;
  TokenRows rows_;
  bool semicolon_ends_row_;
  bool bar_ends_row_;
  bool dash_delimits_;
  bool tab_delimits_;
  std::size_t column_ = 0;    // Characters taken so far.
  std::size_t spaces_ = 0;    // Since the last token.
  bool awaits_cell_ = false;  // A delimiter has had no cell after it yet.
  bool row_just_ended_ = false;
  bool last_delimiter_was_bar_ = false;
};

}  // namespace

std::string_view without_comment(std::string_view line) {
  line = line.substr(0, line.find("//"));
  for (std::size_t at = line.find('#'); at != nowhere; at = line.find('#', at + 1)) {
    const std::size_t next = line.find_first_not_of(" \t\n\r", at + 1);
    if (next != nowhere && is_letter(line[next])) return line.substr(0, at);
  }
  return line;
}

int value_of(const Token& token) {
  constexpr std::int64_t largest = 999'999'999;
  if (token.digits.empty()) return 0;
  return static_cast<int>(std::min(text::to_integer(token.digits).value_or(largest), largest));
}

TokenRows rows_in(const text::TextLine& line, text::Budget& budget) {
  budget.spend(line.text.size() + 1);
  if (const auto decimal = from_hexadecimal(line.text)) return RowScanner(*decimal, line.number).scan(budget);
  const std::string_view tiles = without_label(without_comment(line.text));
  const bool is_markdown_fence = tiles.starts_with("```");
  if (is_markdown_fence || is_frame(tiles) || is_title(tiles) || text::consists_of(tiles, " \t,;\"")) return {};
  return RowScanner(tiles, line.number).scan(budget);
}

std::size_t count_tokens(std::span<const TokenRow> rows) {
  std::size_t count = 0;
  for (const TokenRow& row : rows) count += row.tokens.size();
  return count;
}

Tokens flattened(std::span<const TokenRow> rows) {
  Tokens all;
  for (const TokenRow& row : rows) all.insert(all.end(), row.tokens.begin(), row.tokens.end());
  return all;
}

bool is_packed(const TokenRows& rows) {
  constexpr std::size_t most_cells = 22;  // Two boards of ten cells, and a size.
  std::size_t cells = 0;
  std::size_t longest_token = 0;
  for (const TokenRow& row : rows) {
    for (const Token& token : row.tokens) {
      cells += std::max<std::size_t>(token.digits.size(), 1);
      longest_token = std::max(longest_token, token.digits.size());
    }
  }
  // So few cells have no tile of three digits, and fewer than half of their tiles can have two.
  const bool is_mostly_pairs = longest_token == 2 && cells >= count_tokens(rows) * 3 / 2;
  return cells <= most_cells && (longest_token > 2 || is_mostly_pairs);
}

TokenRows unpacked(TokenRows rows) {
  for (TokenRow& row : rows) {
    Tokens singles;
    for (const Token& token : row.tokens) {
      if (token.digits.empty()) singles.push_back(token);
      const std::size_t first_column = token.column - token.digits.size() + 1;
      for (std::size_t i = 0; i < token.digits.size(); ++i)
        singles.push_back({token.digits.substr(i, 1), first_column + i, i == 0 ? token.spaces_before : 0});
    }
    row.tokens = std::move(singles);
  }
  return rows;
}

}  // namespace fewest::tiles::notation
