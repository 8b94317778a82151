#include "io/text/table_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/text/cell_text.hpp"
#include "io/text/labels.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"

namespace fewest::io {
namespace {

constexpr std::size_t every_column = std::string_view::npos;

class TableSniffer {
 public:
  TableSniffer(const Source& source, TextLines rows, const RowPattern& pattern, const grid::ReadOptions& options)
      : source_(source), pattern_(pattern), options_(options), grid_{pattern.dialect, std::move(rows)} {}

  TextGrid sniff(const TextLine& line_above) && {
    const auto is_markdown_rule = [&](std::string_view line) {
      return dialect().delimiter == '|' && text::contains(line, '-') && text::consists_of(line, "|-: ");
    };
    std::erase_if(grid_.rows, [&](const TextLine& row) { return row.text.empty() || is_markdown_rule(row.text); });
    drop_empty_edges();
    if (grid_.rows.empty()) return std::move(grid_);
    require_no_named_columns(line_above);
    drop_row_numbers(drop_heading());
    find_comma();
    if (dialect().delimiter == ';' && dialect().comma == Comma::absent && options_.weights) question_points();
    return std::move(grid_);
  }

 private:
  Dialect& dialect() { return grid_.dialect; }

  void for_each_field_of(const TextLine& row, auto visit) const {
    for_each_field(grid_.dialect, row.text, visit);
    source_.passed(row.text.size());
  }

  [[nodiscard]] std::int64_t width_of(const TextLine& row) const {
    std::int64_t width = 0;
    for_each_field_of(row, [&](std::string_view) { ++width; });
    return width;
  }

  void warn(std::size_t line, std::string cause) {
    grid_.warnings.push_back({.code = ErrorCode::ambiguous, .cause = std::move(cause), .line = line});
  }

  // Columns that are empty in every row are padding. Where empty cells are the floor, they may be open ground.
  void drop_empty_edges() {
    if (dialect().delimiter == runs_of_spaces) return;
    std::size_t at_left = every_column;
    std::size_t at_right = every_column;
    for (const TextLine& row : grid_.rows) {
      if (at_left == 0 && at_right == 0) break;
      std::size_t before = every_column;
      std::size_t empties = 0;
      for_each_field_of(row, [&](std::string_view field) {
        if (!field.empty() && before == every_column) before = empties;
        empties = field.empty() ? empties + 1 : 0;
      });
      at_left = std::min(at_left, before);
      if (before != every_column) at_right = std::min(at_right, empties);
    }
    if (at_left == every_column) return;
    if (!pattern_.empty_is_a_cell) {
      dialect().skipped_at_left = at_left;
      dialect().empty_dropped_at_right = options_.weights ? at_right : every_column;
      if (at_left + at_right > 0 && dialect().delimiter != '|') grid_.asides.emplace_back("the empty columns");
    } else if (!options_.weights) {
      dialect().empty_dropped_at_right = at_right;
      drop_empty_rows_at_edges(at_right > 0);
    }
  }

  void drop_empty_rows_at_edges(bool has_dropped_columns) {
    const auto is_empty = [](const TextLine& row) { return text::consists_of(row.text, " \t,;\""); };
    TextLines& rows = grid_.rows;
    const std::size_t rows_before = rows.size();
    while (is_empty(rows.back())) rows.pop_back();
    rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_empty));
    if (has_dropped_columns || rows.size() < rows_before)
      warn(0, "empty rows or columns at its edges were left out: write 0 in them if they are open ground");
    if (const auto inner = std::ranges::find_if(rows, is_empty); inner != rows.end())
      warn(inner->number, "this line has only empty cells, and was read as an open row");
  }

  // "x,y,cost" heads a list. But a title has as many words as a narrow maze has columns, by chance.
  void require_no_named_columns(const TextLine& line_above) const {
    const std::int64_t width = width_of(grid_.rows.front());
    std::int64_t names = 0;
    for_each_field(grid_.dialect, line_above.text, [&](std::string_view field) { names += field.empty() ? 0 : 1; });
    const bool is_tall = std::ssize(grid_.rows) > 2 * width;
    const bool has_names = width > 1 && names >= width - (width > 2 ? 1 : 0) && width_of(line_above) == width;
    if (has_names && (grid_.dialect.delimiter != runs_of_spaces || (is_tall && width > 2)) &&
        options_.format != "table")
      source_.fail_at(
          line_above.number, ErrorCode::unsupported,
          "it is not recognised as a grid: its columns have names, as those of a list of places or edges have",
          {{"format", "table", "if the rows below this line are a maze's"}});
  }

  // True if the heading leaves room for row numbers.
  bool drop_heading() {
    if (grid_.rows.size() < 3) return false;
    const TextLine first = grid_.rows[0];
    const auto [labels, has_corner] = heading_in(dialect(), first.text);
    if (!labels.holds()) return false;
    const bool leaves_room = has_corner || labels.length() + 1 == width_of(grid_.rows[1]);
    const bool is_sure =
        labels.is_numbers() ? leaves_room && row_numbers_from(1).holds() : labels.length() > 2 || leaves_room;
    if (!is_sure && !are_column_numbers(labels)) return false;
    grid_.asides.push_back(fmt::format("the heading in line {}", first.number));
    grid_.rows.erase(grid_.rows.begin());
    return leaves_room;
  }

  // For numbers that count up across the first row, with no corner to show that they are a heading.
  bool are_column_numbers(const LabelCount& labels) {
    const std::size_t line = grid_.rows[0].number;
    const bool is_gradient = heading_in(dialect(), grid_.rows[1].text).labels.holds() && labels.length() > 2;
    if (labels.length() < 3 || is_gradient || !labels.is_numbers()) return false;
    const bool are_values = options_.weights || names_walls(options_);
    if (options_.weights && labels.first() == 1) {  // As in 1 2 3, 4 5 6.
      if (labels.last() > 4)
        warn(line, "this row counts up as a heading does, but was read as weights: delete it if it is one");
      return false;
    }
    if (labels.last() > (are_values ? 3 : 2)) return true;
    const auto has_goal = [](const TextLine& row) { return text::contains(row.text, '3'); };
    if (options_.format == "table" || (!are_values && std::ranges::any_of(grid_.rows, has_goal))) return false;
    refuse_doubtful_row(source_, line, "the numbers of its columns", "table");
  }

  [[nodiscard]] LabelCount row_numbers_from(std::size_t first_row) const {
    LabelCount labels;
    for (const TextLine& row : std::span(grid_.rows).subspan(first_row)) {
      bool is_first = true;
      for_each_field_of(row, [&](std::string_view field) {
        if (std::exchange(is_first, false)) labels.add(field);
      });
      if (labels.is_broken()) break;
    }
    return labels;
  }

  void drop_row_numbers(bool has_room_in_heading) {
    constexpr std::int64_t past_marks = 4;  // 0, 1, 2 and 3 may be a floor, a wall and the two ends.
    const LabelCount labels = row_numbers_from(0);
    const bool counts_far = labels.holds() && labels.last() >= past_marks && width_of(grid_.rows[0]) > 1;
    const bool may_be_weights = options_.weights && labels.is_numbers() && labels.first() == 1;
    const bool are_names = labels.holds() && !labels.is_numbers() && labels.length() > 2;
    if (has_room_in_heading || are_names || (counts_far && !may_be_weights)) {
      ++dialect().skipped_at_left;
      grid_.asides.emplace_back("the row numbers");
    } else if (pattern_.has_labels) {
      source_.fail(ErrorCode::unsupported,
                   "it is not recognised as a grid: each line begins with a name, as in a list");
    } else if (counts_far) {
      warn(0, "the first column counts up as row numbers do, but was read as weights: delete it if it is not");
    }
  }

  // 1,200 is either. Then the other numbers tell, or else the delimiter: a semicolon goes with a decimal comma.
  void find_comma() {
    std::string_view unclear;
    std::size_t line = 0;
    bool has_points = false;
    for (const TextLine& row : grid_.rows) {
      if (dialect().comma != Comma::absent) return;
      source_.passed(row.text.size());
      if (!text::contains(row.text, dialect().delimiter == ',' ? '"' : ',')) continue;
      for_each_field_of(row, [&](std::string_view field) {
        has_points = has_points || (field.size() > 1 && text::contains(field, '.'));
        if (!text::has_thousands_marks(field, ',')) {
          if (text::contains(field, ',') && text::to_number(field)) dialect().comma = Comma::decimal;
        } else if (!text::to_number(field)) {
          dialect().comma = Comma::thousands;
        } else if (unclear.empty()) {
          unclear = field;
          line = row.number;
        }
      });
    }
    if (unclear.empty() || dialect().comma != Comma::absent) return;
    if (!has_points && dialect().delimiter != ';' && dialect().delimiter != ',')
      source_.fail_at(line, ErrorCode::ambiguous,
                      fmt::format("the comma in {} may mark decimals or thousands: write the numbers without commas",
                                  text::quote(unclear)));
    dialect().comma = dialect().delimiter == ';' && !has_points ? Comma::decimal : Comma::thousands;
    warn(line, fmt::format("the comma in {} was taken to mark {}", text::quote(unclear),
                           dialect().comma == Comma::decimal ? "decimals" : "thousands"));
  }

  // Where semicolons part the fields, 1.200 may be 1200, unless some other number has a decimal point.
  void question_points() {
    TextLine unclear;
    bool has_decimal_point = false;
    for (std::size_t row = 0; row < grid_.rows.size() && !has_decimal_point; ++row)
      for_each_field_of(grid_.rows[row], [&](std::string_view field) {
        if (field.size() < 2 || !text::contains(field, '.')) return;
        has_decimal_point = has_decimal_point || !text::has_thousands_marks(field, '.');
        if (unclear.number == 0) unclear = {field, grid_.rows[row].number};
      });
    if (unclear.number != 0 && !has_decimal_point)
      warn(unclear.number,
           fmt::format("the point in {} was taken to mark decimals, and not thousands", text::quote(unclear.text)));
  }

  const Source& source_;
  const RowPattern& pattern_;
  const grid::ReadOptions& options_;
  TextGrid grid_;
};

}  // namespace

TextGrid table_grid(const Source& source, TextLines rows, const TextLine& line_above, const RowPattern& pattern,
                    const grid::ReadOptions& options) {
  return TableSniffer(source, std::move(rows), pattern, options).sniff(line_above);
}

}  // namespace fewest::io
