#include "io/text/array_literal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "io/text/array_finder.hpp"
#include "io/text/literal_scanner.hpp"
#include "io/text/named_ends.hpp"
#include "io/text/text_grid.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

// A quick test, which spares most other mazes the search.
bool may_have_array(const Source& source) {
  constexpr std::size_t bytes_looked_at = std::size_t{1} << 20;
  return text::contains_any_of(source.bytes().substr(0, bytes_looked_at), "[{(\"'");
}

// Any text may have a bracket or two. An array is the maze if it is a third of the text, or if it
// is in brackets of its own and either of a maze's size or, though only 2x2, a sixth of the text.
// So is one that is named as a maze, or that opens the text and has a line for each row, whose lines would otherwise
// pass for a drawing.
bool is_likely_the_maze(const WrittenArray& array, std::size_t text_bytes) {
  std::size_t bytes = 0;
  for (const TextLine& row : array.rows) bytes += row.text.size();
  if (bytes * 3 >= text_bytes) return true;
  const bool opens_the_text = !array.is_scratch && array.rows.size() > 1 && array.rows[0].number <= 2 &&
                              array.rows[1].number > array.rows[0].number;
  const bool is_called_one = array.is_named_as_a_maze && array.rows.size() > 1;
  const bool is_small_but_likely = array.cells >= 4 && (bytes * 6 >= text_bytes || opens_the_text || is_called_one);
  return array.depth > 0 && (array.cells >= smallest_likely_maze || is_small_but_likely);
}

// Strings side by side with no bracket round them are the quoted fields of a spreadsheet.
bool is_quoted_fields(const WrittenArray& array) {
  return array.is_of_strings && array.depth == 0 && array.rows.size() > 1 &&
         array.rows[0].number == array.rows[1].number;
}

// The width of one list that has all the cells: as declared, or else that of a square. It is 0 if the
// rows end at semicolons or with their lines.
std::size_t width_of_flat_list(const Source& source, const WrittenArray& array) {
  const TextLine& list = array.rows.front();
  const bool shows_rows = text::contains_any_of(text::trim(list.text), ";\n");
  if (array.declared.cols > 0 || shows_rows) return array.declared.cols;
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(array.cells)));
  if (side * side != array.cells)
    source.fail_at(
        list.number, ErrorCode::ambiguous,
        fmt::format("a flat list of {} values does not show its rows: put each on a line of its own", array.cells));
  return side;
}

TextLines rows_of_flat_list(const Source& source, const WrittenArray& array) {
  assert(array.rows.size() == 1);
  const std::size_t width = width_of_flat_list(source, array);
  LiteralScanner scanner(array.rows.front().text, array.rows.front().number);
  TextLines rows;
  std::size_t cells_in_row = 0;  // When it is 0, the next value begins a row.
  for (;;) {
    const char* const token_begin = scanner.position();
    const std::size_t line_before = scanner.line();
    const LiteralToken token = scanner.next();
    if (token.kind == TokenKind::end) return rows;
    source.passed(static_cast<std::size_t>(scanner.position() - token_begin));
    const bool row_has_ended =
        width > 0 ? cells_in_row == width : token.kind == TokenKind::semicolon || scanner.line() != line_before;
    if (row_has_ended) cells_in_row = 0;
    if (!token.is_value()) continue;
    if (cells_in_row++ == 0) rows.push_back({{token_begin, token_begin}, scanner.line()});
    rows.back().text = {rows.back().text.data(), scanner.position()};
  }
}

grid::Reading read_array_of_strings(const Source& source, TextLines rows, const grid::ReadOptions& options) {
  constexpr std::string_view escaped_newline = "\\n";
  for (TextLine& row : rows)
    if (row.text.ends_with(escaped_newline)) row.text.remove_suffix(escaped_newline.size());
  return read_text_rows(source, std::move(rows), options);
}

grid::Reading read_array_of_values(const Source& source, const WrittenArray& array, const grid::ReadOptions& options) {
  TextLines rows = array.rows.size() == 1 ? rows_of_flat_list(source, array) : array.rows;
  grid::Reading reading = read_text_grid(source, {{Cutting::literal}, std::move(rows)}, options);
  if (array.declared.rows > 0 && std::cmp_not_equal(array.declared.rows, reading.map.rows()))
    reading.diagnostics.push_back(
        {ErrorCode::mismatch, fmt::format("the array is declared with {} rows, but {} are written", array.declared.rows,
                                          reading.map.rows())});
  return reading;
}

void require_whole(const Source& source, const WrittenArray& array) {
  if (!array.is_closed)
    source.fail_at(array.rows.back().number, ErrorCode::malformed,
                   "it is cut short: the array's bracket is never closed");
  if (array.is_abridged)
    source.fail_at(array.rows.front().number, ErrorCode::malformed,
                   "the array is printed with '...' in place of some cells: save it with numpy.save or numpy.savetxt");
  if (array.items > array.rows.size())
    source.fail_at(array.rows.front().number, ErrorCode::malformed,
                   fmt::format("the array has {} rows, but not all are plain lists of cells", array.items));
}

grid::Reading read_array(const Source& source, const WrittenArray& array, const grid::ReadOptions& options) {
  require_whole(source, array);
  grid::Reading reading = array.is_of_strings ? read_array_of_strings(source, array.rows, options)
                                              : read_array_of_values(source, array, options);
  const std::size_t first_line = array.rows.front().number;
  if (first_line > 2) reading.description += fmt::format("; it begins in line {}", first_line);
  return reading;
}

// In the text before, between and after the arrays.
std::vector<NamedEnd> ends_named_beside(const Source& source, const std::vector<WrittenArray>& arrays) {
  std::vector<NamedEnd> ends;
  const char* const end_of_text = source.bytes().data() + source.bytes().size();
  const char* begin = source.bytes().data();
  std::size_t line = 1;
  for (const WrittenArray& array : arrays) {
    find_named_ends(source, {begin, array.rows.front().text.data()}, line, ends);
    const TextLine& last = array.rows.back();
    begin = last.text.data() + last.text.size() + 1;  // Past its bracket or quote.
    line = last.number + static_cast<std::size_t>(std::ranges::count(last.text, '\n'));
  }
  find_named_ends(source, {begin, end_of_text}, line, ends);
  return ends;
}

// Rows such as [0, 1] with no bracket round them all are the lines of a table, and empty lines may part several.
TextLines as_lines_of_a_table(const WrittenArray& array) {
  TextLines lines;
  for (const TextLine& row : array.rows) {
    if (!lines.empty() && row.number > lines.back().number + 1) lines.push_back({"", row.number - 1});
    lines.push_back(row);
  }
  return lines;
}

bool has_lines_amid_rows(const WrittenArray& array) {
  const auto are_parted = [](const TextLine& row, const TextLine& next) { return next.number > row.number + 1; };
  const auto is_wrapped = [](const TextLine& row) { return text::contains(row.text, '\n'); };
  return std::ranges::adjacent_find(array.rows, are_parted) != array.rows.end() &&
         std::ranges::none_of(array.rows, is_wrapped);
}

// Leaves only the largest, if each other is under a quarter of it and so more likely some table of the program's.
std::vector<Diagnostic> choose_one_array(const Source& source, std::vector<WrittenArray>& arrays) {
  const auto largest = std::ranges::max_element(arrays, {}, &WrittenArray::cells);
  const auto is_rival = [&](const WrittenArray& array) { return array.cells * 4 >= largest->cells; };
  const auto first = std::ranges::find_if(arrays, is_rival);
  if (const auto second = std::find_if(first + 1, arrays.end(), is_rival); second != arrays.end()) {
    if (first->outer_brackets == 0 || first->outer_brackets != second->outer_brackets)
      refuse_second_maze(source, second->rows.front().number);
    source.fail_at(first->rows.front().number, ErrorCode::unsupported,
                   "the array has three dimensions, and only flat mazes are solved, not those with floors",
                   {{.option = "batch", .purpose = "if it is a list of mazes"}});
  }
  std::vector<Diagnostic> warnings;
  if (arrays.size() > 1)
    warnings.push_back({ErrorCode::ambiguous,
                        fmt::format("there are {} arrays in it, and the largest was read", arrays.size()),
                        {{.option = "batch", .purpose = "to solve each"}}});
  std::swap(arrays.front(), *largest);
  arrays.resize(1);
  return warnings;
}

}  // namespace

std::vector<PendingMaze> find_array_mazes(const Source& source, const grid::ReadOptions& options,
                                          bool expects_several) {
  const bool is_required = options.format == "literal";
  if (!is_required && !may_have_array(source)) return {};
  std::vector<WrittenArray> arrays = find_arrays(source);
  std::erase_if(arrays, [&](const WrittenArray& array) {
    return is_quoted_fields(array) ||
           (!is_required && !is_likely_the_maze(array, source.bytes().size() / arrays.size()));
  });
  if (is_required && arrays.empty())
    source.fail(ErrorCode::malformed, "there is no array in it", {{.option = "format", .leave_out = true}});
  if (arrays.empty()) return {};
  if (arrays.size() == 1 && arrays[0].depth == 0 && !arrays[0].is_abridged && has_lines_amid_rows(arrays[0]))
    return find_text_mazes(source, as_lines_of_a_table(arrays[0]), options, expects_several);

  const std::vector<Diagnostic> warnings =
      expects_several ? std::vector<Diagnostic>{} : choose_one_array(source, arrays);
  const std::vector<NamedEnd> ends = ends_named_beside(source, arrays);
  std::vector<PendingMaze> mazes;
  mazes.reserve(arrays.size());
  for (WrittenArray& array : arrays)
    mazes.emplace_back([array = std::move(array), ends, warnings, &options](const Source& same) {
      grid::Reading reading = read_array(same, array, options);
      take_named_ends(ends, reading);
      reading.diagnostics.insert(reading.diagnostics.end(), warnings.begin(), warnings.end());
      return reading;
    });
  return mazes;
}

}  // namespace fewest::io
