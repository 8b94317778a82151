#include "io/text/array_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "io/text/literal_scanner.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text::contains(name, word); });
}

// Such as "S..#". It is not one cell, such as "#", "-1" or "\u2588", and not a key or a name, which is
// mostly small letters other than those that mazes are drawn with.
bool is_drawn_row(std::string_view string) {
  std::string_view after_first = string;
  if (!string.empty()) text::take_character(after_first);
  const bool is_one_cell = after_first.empty() || string == "-1" || text::contains(string, "\\u");
  const auto is_prose = [](char c) { return c >= 'a' && c <= 'z' && c != 'x' && c != 'o' && c != 'w'; };
  return !is_one_cell && std::ranges::count_if(string, is_prose) * 2 < std::ssize(string);
}

// These may come before each row, as in `vec![0, 1]`.
bool is_constructor(std::string_view word) { return word == "list" || word == "vec" || word == "!" || word == "new"; }

// Two words in a row are a declaration, such as `int row`, unless the second could be a cell.
bool is_cell_after(const LiteralToken& token, TokenKind previous) {
  if (token.kind != TokenKind::word || previous != TokenKind::word) return token.is_value();
  return token.text.size() == 1 || token.text == "True" || token.text == "False";
}

class ArrayFinder {
 public:
  explicit ArrayFinder(const Source& source) : source_(source), scanner_(source.bytes()) {}

  FoundArrays find() {
    const char* reported = scanner_.position();
    for (LiteralToken token = scanner_.next(); token.kind != TokenKind::end; token = scanner_.next()) {
      take(token);
      source_.passed(static_cast<std::size_t>(scanner_.position() - reported));
      reported = scanner_.position();
    }
    end_array();
    return std::move(found_);
  }

 private:
  // The innermost brackets, for as long as they hold only values.
  struct OpenRow {
    const char* begin;
    std::size_t line;
    std::size_t cells = 0;
    bool is_abridged = false;
  };

  void take(const LiteralToken& token) {
    const TokenKind previous = std::exchange(previous_kind_, token.kind);
    if (token.kind == TokenKind::comma) return;
    if (token.kind == TokenKind::open) {
      open_bracket();
    } else if (token.kind == TokenKind::close) {
      close_bracket(token);
    } else if (token.kind == TokenKind::string && is_drawn_row(token.text)) {
      open_row_.reset();
      add_row({token.text, scanner_.line()}, token.text.size(), true);
    } else if (token.text == "...") {
      (open_row_ ? open_row_->is_abridged : array_.is_abridged) = true;
    } else if (open_row_ && is_cell_after(token, previous)) {
      ++open_row_->cells;
    } else if (!open_row_ || token.kind != TokenKind::semicolon) {  // MATLAB has semicolons within one bracket.
      open_row_.reset();
      if (!is_constructor(token.text)) end_array();
      if (token.text == "=") name_ = name_before(token.text.data());
    }
  }

  void open_bracket() {
    constexpr std::size_t max_nesting = 64;
    if (++depth_ > max_nesting)
      source_.fail_at(scanner_.line(), ErrorCode::too_large,
                      fmt::format("brackets are nested too deeply: the limit is {}", max_nesting));
    if (open_row_) end_array();  // That bracket was not a row, but begins a new array.
    open_row_ = OpenRow{scanner_.position(), scanner_.line()};
  }

  void close_bracket(const LiteralToken& token) {
    if (depth_ > 0) --depth_;
    const bool closes_call_on_string = array_.is_of_strings && token.text == ")" && depth_ > 0;  // list("S..#")
    if (open_row_ && open_row_->cells > 0) {
      add_row({{open_row_->begin, token.text.data()}, open_row_->line}, open_row_->cells, false);
      array_.is_abridged = array_.is_abridged || open_row_->is_abridged;
    } else if (!closes_call_on_string) {
      end_array();
    }
    open_row_.reset();
    if (depth_ < found_.best.depth) found_.best.is_closed = true;
  }

  void add_row(const TextLine& row, std::size_t cells, bool is_string) {
    if (array_.is_of_strings != is_string) end_array();
    if (array_.rows.empty())
      array_ = {.is_of_strings = is_string, .depth = depth_, .declared = declared_, .is_abridged = array_.is_abridged};
    require_readable_size(source_, std::ssize(array_.rows), 1, row.number);
    array_.rows.push_back(row);
    array_.cells += cells;
  }

  void end_array() {
    constexpr std::size_t fewest_rival_rows = 3;  // Of an array that is worth a warning.
    constexpr std::size_t fewest_rival_cells = 12;
    if (array_.rows.empty()) return;
    declared_ = as_declared_size();
    note_if_named_end();
    array_.is_scratch = mentions(std::exchange(name_, {}), {"visit", "seen", "dist", "solution"});
    array_.is_closed = array_.depth == 0;
    if (!array_.is_scratch && array_.rows.size() >= fewest_rival_rows && array_.cells >= fewest_rival_cells)
      ++found_.candidates;
    const auto merit = [](const WrittenArray& array) {
      return std::pair(!array.is_scratch && array.cells >= smallest_likely_maze, array.cells);
    };
    if (merit(array_) > merit(found_.best)) std::swap(found_.best, array_);
    array_ = {};
  }

  // To this scanner, `[7][11]` is an array of two rows with one cell each.
  [[nodiscard]] DeclaredSize as_declared_size() const {
    if (array_.rows.size() != 2 || array_.cells != 2 || array_.is_of_strings) return {};
    const auto side = [&](std::size_t row) {
      const std::int64_t number = text::to_integer(text::trim(array_.rows[row].text)).value_or(0);
      return static_cast<std::size_t>(std::max<std::int64_t>(number, 0));
    };
    return {side(0), side(1)};
  }

  void note_if_named_end() {
    if (array_.rows.size() != 1 || array_.cells != 2 || found_.ends.size() >= 2) return;
    const bool is_start = mentions(name_, {"start", "src", "source"});
    if (!is_start && !mentions(name_, {"end", "goal", "dest", "target", "exit", "finish"})) return;
    const auto numbers = text::words_of(array_.rows.front().text, ", ");
    if (numbers.size() != 2) return;
    const std::int64_t row = text::to_integer(numbers[0]).value_or(-1);
    const std::int64_t col = text::to_integer(numbers[1]).value_or(-1);
    if (std::min(row, col) >= 0 && std::max(row, col) < grid::Map::max_side)
      found_.ends.push_back({is_start, {static_cast<int>(row), static_cast<int>(col)}, array_.rows.front().number});
  }

  // What is being assigned to, with its type and sizes if it has any, in lower case.
  [[nodiscard]] std::string name_before(const char* equals_sign) const {
    constexpr std::size_t longest_name = 80;
    std::string_view before(source_.bytes().data(), equals_sign);
    before.remove_prefix(before.size() - std::min(before.size(), longest_name));
    return text::lower_case(before.substr(before.find_last_of("\n;,{(") + 1));
  }

  const Source& source_;
  LiteralScanner scanner_;
  TokenKind previous_kind_ = TokenKind::other;
  std::size_t depth_ = 0;
  std::optional<OpenRow> open_row_;
  WrittenArray array_;  // The one that is being read.
  std::string name_;
  DeclaredSize declared_;  // For the next array.
  FoundArrays found_;
};

}  // namespace

FoundArrays find_arrays(const Source& source) { return ArrayFinder(source).find(); }

}  // namespace fewest::io
