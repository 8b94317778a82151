// A maze written as an array, alone or in the middle of a program.
//
// A row is a pair of brackets with only values in it, or a string. The maze is the largest run of
// rows that has nothing but commas and comments between them, unless its name shows it to be scratch.
#include "io/literal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "io/formats.hpp"

namespace fewest::io {
namespace {

using Kind = LiteralScanner::Kind;

constexpr std::size_t max_nesting = 64;

bool is_value(Kind kind) { return kind == Kind::number || kind == Kind::word || kind == Kind::string; }

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

// As in `goal = (4, 5)`.
struct NamedEnd {
  bool is_start;
  grid::Cell cell;
  std::size_t line;
};

struct Run {
  Lines rows;
  bool of_strings = false;
  std::size_t cells = 0;
  std::size_t depth = 0;                             // Of the brackets round it.
  std::size_t declared_rows = 0, declared_cols = 0;  // As in maze[7][11].
  bool closed = false;                               // Those brackets were closed.
  bool abridged = false;
  bool is_scratch = false;
};

class Finder {
 public:
  explicit Finder(const Source& source) : source_(source), scanner_(source.bytes()) {}

  Run find() {
    for (const char* read_to = scanner_.position();;) {
      const auto token = scanner_.next();
      if (token.kind == Kind::end) break;
      take(token);
      source_.passed(static_cast<std::size_t>(scanner_.position() - std::exchange(read_to, scanner_.position())));
    }
    end_run();
    return std::move(best_);
  }

  std::size_t arrays = 0;
  std::vector<NamedEnd> ends;

 private:
  struct Leaf {
    Line start;
    std::size_t values = 0;
    bool abridged = false;
  };

  void take(const LiteralScanner::Token& token) {
    const Kind before = std::exchange(last_, token.kind);
    if (token.kind == Kind::comma) return;
    if (token.kind == Kind::open) {
      if (++depth_ > max_nesting)
        source_.fail(scanner_.line, fmt::format("brackets are nested too deeply: the limit is {}", max_nesting));
      if (leaf_) end_run();
      leaf_ = Leaf{{{scanner_.position(), scanner_.position()}, scanner_.line}};
    } else if (token.kind == Kind::close) {
      close(token);
    } else if (token.kind == Kind::string && is_drawn_row(token.text)) {
      leaf_.reset();
      add_row({token.text, scanner_.line}, token.text.size(), true);
    } else if (token.text == "...") {
      (leaf_ ? leaf_->abridged : run_.abridged) = true;
    } else if (leaf_ && is_value(token.kind) &&
               (token.kind != Kind::word || before != Kind::word || token.text.size() == 1 || is_truth(token.text))) {
      ++leaf_->values;
    } else if (!leaf_ || token.kind != Kind::semicolon) {
      leaf_.reset();
      if (!is_constructor(token)) end_run();
      if (token.text == "=") name_ = name_before(token.text.data());
    }
  }

  // With its type and sizes, if it has any.
  [[nodiscard]] std::string name_before(const char* sign) const {
    std::string_view text(source_.bytes().data(), sign);
    text.remove_prefix(text.size() - std::min<std::size_t>(text.size(), 80));
    return lower_case(text.substr(text.find_last_of("\n;,{(") + 1));
  }

  void note_if_an_end() {
    const bool is_start = mentions(name_, {"start", "src", "source"});
    if (run_.rows.size() != 1 || run_.cells != 2 || ends.size() >= 2) return;
    if (!is_start && !mentions(name_, {"end", "goal", "dest", "target", "exit", "finish"})) return;
    const auto words = words_of(run_.rows[0].text, ", ");
    const auto number = [&](std::size_t i) { return words.size() == 2 ? to_integer(words[i]).value_or(-1) : -1; };
    if (std::min(number(0), number(1)) >= 0 && std::max(number(0), number(1)) < grid::Map::max_side)
      ends.push_back({is_start, {static_cast<int>(number(0)), static_cast<int>(number(1))}, run_.rows[0].number});
  }

  static bool is_truth(std::string_view word) { return word == "True" || word == "False"; }
  static bool is_constructor(const LiteralScanner::Token& token) {
    return token.text == "list" || token.text == "vec" || token.text == "!" || token.text == "new";
  }

  // Not one symbol, and not a key or a name.
  static bool is_drawn_row(std::string_view text) {
    std::string_view rest = text;
    if (!rest.empty()) take_character(rest);
    const auto small_letters =
        std::ranges::count_if(text, [](char c) { return c >= 'a' && c <= 'z' && c != 'x' && c != 'o' && c != 'w'; });
    return !rest.empty() && static_cast<std::size_t>(small_letters) * 2 < text.size() &&
           text.find("\\u") == std::string_view::npos && text != "-1";
  }

  void close(const LiteralScanner::Token& token) {
    depth_ -= depth_ > 0 ? 1 : 0;
    if (leaf_ && leaf_->values > 0) {
      const char* const begin = leaf_->start.text.data();
      add_row({{begin, token.text.data()}, leaf_->start.number}, leaf_->values, false);
      run_.abridged = run_.abridged || leaf_->abridged;
    } else if (!run_.of_strings || token.text != ")" || depth_ == 0) {
      end_run();
    }
    leaf_.reset();
    if (depth_ < best_.depth) best_.closed = true;
  }

  void add_row(const Line& row, std::size_t cells, bool is_string) {
    if (run_.of_strings != is_string) end_run();
    if (run_.rows.empty())
      run_ = {.rows = {},
              .of_strings = is_string,
              .depth = depth_,
              .declared_rows = size_[0],
              .declared_cols = size_[1],
              .abridged = run_.abridged};
    require_readable_size(source_, static_cast<std::int64_t>(run_.rows.size()), 1, row.number);
    run_.rows.push_back(row);
    run_.cells += cells;
  }

  void end_run() {
    if (run_.rows.empty()) return;
    const auto number = [&](std::size_t i) {
      return static_cast<std::size_t>(std::max<std::int64_t>(to_integer(trim(run_.rows[i].text)).value_or(0), 0));
    };
    const bool is_size = run_.rows.size() == 2 && run_.cells == 2 && !run_.of_strings;
    size_ = is_size ? std::array{number(0), number(1)} : std::array<std::size_t, 2>{};
    note_if_an_end();
    run_.is_scratch = mentions(std::exchange(name_, {}), {"visit", "seen", "dist", "solution"});
    arrays += run_.cells >= 12 && run_.rows.size() > 2 && !run_.is_scratch ? 1 : 0;
    run_.closed = run_.depth == 0;
    const auto merit = [](const Run& run) { return std::pair(!run.is_scratch && run.cells >= 9, run.cells); };
    if (merit(run_) > merit(best_)) std::swap(best_, run_);
    run_ = {};
  }

  const Source& source_;
  LiteralScanner scanner_;
  Kind last_ = Kind::other;
  std::size_t depth_ = 0;
  std::optional<Leaf> leaf_;  // The innermost brackets, while they hold only values.
  std::array<std::size_t, 2> size_{};
  std::string name_;  // Of what is being assigned to.
  Run run_, best_;
};

// One list with all the cells has its rows declared, or on lines of their own, or is square.
Lines rows_of_flat(const Source& source, const Run& run) {
  const Line& whole = run.rows[0];
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(run.cells)));
  const bool has_semicolons = whole.text.find(';') != std::string_view::npos;
  const bool one_line = !has_semicolons && trim(whole.text).find('\n') == std::string_view::npos;
  const std::size_t cols = run.declared_cols > 0 || !one_line ? run.declared_cols : side;
  if (one_line && run.declared_cols == 0 && side * side != run.cells)
    source.fail(
        whole.number,
        fmt::format("a flat list of {} values does not show its rows: put each on a line of its own", run.cells));

  Lines rows;
  LiteralScanner scanner(whole.text);
  scanner.line = whole.number;
  std::size_t count = 0;
  bool row_ended = true;
  for (const char* from = scanner.position();; from = scanner.position()) {
    const std::size_t line_before = scanner.line;
    const auto token = scanner.next();
    if (token.kind == Kind::end) return rows;
    if (cols == 0) row_ended = row_ended || token.kind == Kind::semicolon || scanner.line != line_before;
    if (!is_value(token.kind)) continue;
    if (std::exchange(row_ended, false) || (cols > 0 && count % cols == 0))
      rows.push_back({{from, from}, scanner.line});
    rows.back().text = {rows.back().text.data(), scanner.position()};
    ++count;
  }
}

Table table_of_values(const Source& source, Lines lines) {
  const auto rows = std::make_shared<const Lines>(std::move(lines));
  const auto cut = [&source, rows](std::size_t row, Alphabet& alphabet, Row& cells) {
    LiteralScanner scanner((*rows)[row].text);
    for (auto token = scanner.next(); token.kind != Kind::end; token = scanner.next()) {
      if (!is_value(token.kind)) continue;
      if (token.kind == Kind::number && token.text.size() > 1 && token.text.ends_with('f')) token.text.remove_suffix(1);
      cells.push_back(token.text.size() == 1 ? static_cast<unsigned char>(token.text[0])
                                             : alphabet.of_text(token.text));
    }
    source.passed((*rows)[row].text.size());
  };
  return {"an array", rows->size(), cut, [rows](std::size_t row) { return (*rows)[row].number; }};
}

}  // namespace

std::optional<grid::Reading> read_literal(const Source& source, const grid::ReadOptions& options) {
  const bool insisted = options.format == "literal";
  if (!insisted && source.bytes().substr(0, 1 << 20).find_first_of("[{(\"'") == std::string_view::npos)
    return std::nullopt;
  Finder finder(source);
  Run run = finder.find();
  std::size_t bytes = 0;
  for (const Line& row : run.rows) bytes += row.text.size();
  const bool is_the_bulk = bytes * 3 >= source.bytes().size() || (run.cells >= 9 && run.depth > 0) ||
                           (run.cells >= 4 && bytes * 6 >= source.bytes().size() && run.depth > 0);
  const bool is_a_sheet =
      run.of_strings && run.rows.size() > 1 && run.depth == 0 && run.rows[0].number == run.rows[1].number;
  if (run.rows.empty() || is_a_sheet || (!insisted && !is_the_bulk)) {
    if (insisted) source.fail("there is no array in it");
    return std::nullopt;
  }
  if (!run.closed) source.fail(run.rows.back().number, "it is cut short: the array's bracket is never closed");
  if (run.abridged)
    source.fail(run.rows[0].number,
                "the array is printed with '...' in place of some cells: save it with numpy.save or numpy.savetxt");

  for (Line& row : run.rows)
    if (run.of_strings && row.text.ends_with("\\n")) row.text.remove_suffix(2);
  grid::Reading reading =
      run.of_strings
          ? read_rows(source, std::move(run.rows), options)
          : read_table(source, table_of_values(source, run.rows.size() == 1 ? rows_of_flat(source, run) : run.rows),
                       options);
  if (!run.of_strings && run.declared_rows > 0 && std::cmp_not_equal(run.declared_rows, reading.map.rows()))
    reading.warnings.push_back(
        fmt::format("the array is declared with {} rows, but {} are written", run.declared_rows, reading.map.rows()));
  if (finder.arrays > 1)
    reading.warnings.push_back(fmt::format("there are {} arrays in it, and the largest was read", finder.arrays));
  find_ends(reading);
  for (const auto& [is_start, cell, line] : finder.ends)
    if (std::ranges::count(is_start ? reading.starts : reading.goals, reading.to_map(cell)) == 0)
      reading.warnings.push_back(fmt::format("line {} names {}, which is used only if you give {} {},{}", line,
                                             is_start ? "a start" : "a goal", is_start ? "--from" : "--to", cell.row,
                                             cell.col));
  return reading;
}

}  // namespace fewest::io
