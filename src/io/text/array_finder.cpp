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

  std::vector<WrittenArray> find() {
    const char* reported = scanner_.position();
    for (LiteralToken token = scanner_.next(); token.kind != TokenKind::end; token = scanner_.next()) {
      take(token);
      source_.passed(static_cast<std::size_t>(scanner_.position() - reported));
      reported = scanner_.position();
    }
    end_array();
    // A list on one line could be a maze too, if it is larger than all the arrays that have rows.
    const auto is_smaller = [&](const WrittenArray& maze) { return maze.cells < best_other_.cells; };
    const bool is_long_list = best_other_.rows.size() == 1 && !best_other_.is_scratch && !best_other_.is_of_strings &&
                              std::ranges::all_of(mazes_, is_smaller);
    if (!best_other_.rows.empty() && (mazes_.empty() || is_long_list)) {
      const auto begin_of = [](const WrittenArray& array) { return array.rows.front().text.data(); };
      const auto next = std::ranges::lower_bound(mazes_, begin_of(best_other_), {}, begin_of);
      mazes_.insert(next, std::move(best_other_));
    }
    return std::move(mazes_);
  }

 private:
  // The innermost brackets, for as long as they hold only values.
  struct OpenRow {
    const char* begin;
    std::size_t line;
    std::size_t cells = 0;
    bool is_abridged = false;
  };

  struct OpenBracket {
    std::size_t number;
    std::size_t items = 0;  // The brackets and strings directly in it.
    bool is_list = true;    // It is no call, block or object.
  };

  void take(const LiteralToken& token) {
    const TokenKind previous = std::exchange(previous_kind_, token.kind);
    if (token.kind == TokenKind::comma) return;
    if (!open_.empty()) {
      if (token.kind == TokenKind::open || token.kind == TokenKind::string) ++open_.back().items;
      if (token.kind != TokenKind::string && text::contains_any_of(token.text, ";=:")) open_.back().is_list = false;
    }
    if (token.kind == TokenKind::open) {
      open_bracket(token);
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

  void open_bracket(const LiteralToken& token) {
    constexpr std::size_t max_nesting = 64;
    open_.push_back({.number = ++brackets_, .is_list = token.text != "("});
    if (open_.size() > max_nesting)
      source_.fail_at(scanner_.line(), ErrorCode::too_large,
                      fmt::format("brackets are nested too deeply: the limit is {}", max_nesting));
    if (open_row_) end_array();  // That bracket was not a row, but begins a new array.
    open_row_ = OpenRow{scanner_.position(), scanner_.line()};
  }

  void close_bracket(const LiteralToken& token) {
    const OpenBracket closed = open_.empty() ? OpenBracket{0} : open_.back();
    if (!open_.empty()) open_.pop_back();
    const bool closes_call_on_string = array_.is_of_strings && token.text == ")" && !open_.empty();  // list("S..#")
    if (open_row_ && open_row_->cells > 0) {
      add_row({{open_row_->begin, token.text.data()}, open_row_->line}, open_row_->cells, false);
      array_.is_abridged = array_.is_abridged || open_row_->is_abridged;
    } else if (!closes_call_on_string) {
      end_array();
    }
    open_row_.reset();
    if (closed.items == 0) return;
    note_closing(closed, array_);
    note_closing(closed, best_other_);
    for (auto maze = mazes_.rbegin(); maze != mazes_.rend() && maze->brackets >= closed.number; ++maze)
      note_closing(closed, *maze);
  }

  void note_closing(const OpenBracket& closed, WrittenArray& array) const {
    if (array.rows.empty() || array.is_closed || array.brackets != closed.number) return;
    array.is_closed = true;
    array.items = closed.is_list ? closed.items : 0;
    array.outer_brackets = !open_.empty() && open_.back().is_list ? open_.back().number : 0;
  }

  void add_row(const TextLine& row, std::size_t cells, bool is_string) {
    if (array_.is_of_strings != is_string) end_array();
    if (array_.rows.empty())
      array_ = {.is_of_strings = is_string,
                .depth = open_.size(),
                .brackets = open_.empty() ? 0 : open_.back().number,
                .declared = declared_,
                .is_closed = open_.empty(),
                .is_abridged = array_.is_abridged};
    require_readable_size(source_, std::ssize(array_.rows), 1, row.number);
    array_.rows.push_back(row);
    array_.cells += cells;
  }

  void end_array() {
    constexpr std::size_t shortest_side = 3;
    if (array_.rows.empty()) return;
    declared_ = as_declared_size();
    const std::string name = std::exchange(name_, {});
    array_.is_scratch =
        mentions(name, {"visit", "seen", "dist", "solution", "dir", "move", "delta", "color", "colour"});
    array_.is_named_as_a_maze = !array_.is_scratch && mentions(name, {"maze", "grid", "labyrinth"});
    const auto merit = [](const WrittenArray& array) {
      return std::pair(!array.is_scratch && array.cells >= smallest_likely_maze, array.cells);
    };
    const bool is_flat_maze =
        array_.rows.size() == 1 && !array_.is_of_strings &&
        (array_.declared.cols > 0 || text::contains_any_of(text::trim(array_.rows[0].text), ";\n"));
    const bool has_sides =
        (array_.rows.size() >= shortest_side || is_flat_maze) && array_.cells >= shortest_side * array_.rows.size();
    if (has_sides && merit(array_).first) {
      mazes_.push_back(std::move(array_));
    } else if (merit(array_) > merit(best_other_)) {
      best_other_ = std::move(array_);
    }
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
  std::vector<OpenBracket> open_;
  std::size_t brackets_ = 0;  // That have been opened.
  std::optional<OpenRow> open_row_;
  WrittenArray array_;  // The one that is being read.
  std::string name_;
  DeclaredSize declared_;  // For the next array.
  std::vector<WrittenArray> mazes_;
  WrittenArray best_other_;
};

}  // namespace

std::vector<WrittenArray> find_arrays(const Source& source) { return ArrayFinder(source).find(); }

}  // namespace fewest::io
