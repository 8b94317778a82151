#include "io/routes/query_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/image/moved_ends.hpp"
#include "io/routes/places.hpp"
#include "text/diagnostics.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

// A field may have a decimal comma, but "1,000" may as well be a thousand.
bool is_query_number(std::string_view word) {
  return !text::has_thousands_marks(word, ',') && text::to_number(word).has_value();
}

// "0,8;5,2" is two places or one, and only a heading with semicolons can tell.
bool may_have_decimal_commas(std::string_view line) { return text::contains(line, ';') && text::contains(line, ','); }

// What a spreadsheet writes in place of a number, in any language: #N/A, #DIV/0!, #NAME?, #NV, or ####.
bool is_spreadsheet_error(std::string_view word) {
  const auto is_lower_case = [](char c) { return c >= 'a' && c <= 'z'; };
  return word.size() > 2 && word.front() == '#' && !text::is_digit(static_cast<unsigned char>(word[1])) &&
         std::ranges::none_of(word, is_lower_case);
}

// A number, or what a program writes where one is missing.
bool is_query_value(std::string_view word) {
  static const QueryWords missing = text::words_of("na n/a <na null none nil missing ?");
  return is_query_number(word) || is_spreadsheet_error(word) ||
         std::ranges::find(missing, text::lower_case(word)) != missing.end();
}

// A line that begins with # is a comment, unless that is how a spreadsheet's error in its first cell begins.
bool is_query_comment(std::string_view line, const QueryWords& words, LineHolds holds) {
  if (!line.starts_with('#')) return false;
  const std::string_view first = words.front();
  if (!is_spreadsheet_error(first)) return true;
  const bool has_sign_of_error = text::contains(first, '/') || first.ends_with('!') || first.ends_with('?');
  const bool is_whole_field = line.size() == first.size() || text::contains(",;\t", line[first.size()]);
  const bool is_all_values = std::ranges::all_of(words, is_query_value);
  return has_sign_of_error ? !is_whole_field && !is_all_values
                           : words.size() < count_of_numbers(holds) || !is_all_values;
}

// The "3,5" of "3,5  # the depot". Nothing if the line does not end in a comment.
std::optional<std::string_view> before_closing_comment(std::string_view line) {
  const std::size_t sign = std::min(line.find(" #"), line.find("\t#"));
  if (sign == std::string_view::npos || is_spreadsheet_error(query_words(line.substr(sign)).front()))
    return std::nullopt;
  return line.substr(0, sign);
}

bool has_fields_for(LineHolds holds, std::string_view line) {
  const auto is_delimiter = [](char c) { return text::contains(",;\t", c); };
  return std::cmp_greater_equal(std::ranges::count_if(line, is_delimiter) + 1, count_of_numbers(holds));
}

bool is_title_of_queries(const QueryWords& words) {
  return !words.empty() && !is_query_value(words.front()) && std::ranges::count_if(words, is_query_value) < 2;
}

// "Depots" and "Depots in 2024" are titles. "O,5", "3x 5y" and a mark's name are attempts at a point.
bool is_title_of_points(std::string_view line, const QueryWords& words, const grid::Reading& reading) {
  const auto is_like_a_number = [](std::string_view word) {
    return is_query_value(word) || text::is_digit(static_cast<unsigned char>(word.front()));
  };
  if (!is_title_of_queries(words) || is_like_a_number(words.front())) return false;
  if (words.size() == 1 && reading.marks.contains(std::string(words.front()))) return false;
  const auto numbers = std::ranges::count_if(words, is_like_a_number);
  const bool is_phrase = words.size() > 2 && text::words_of(line, ",;\t").size() == 1;
  return numbers <= (is_phrase ? 1 : 0);
}

// "3" for "3.0" or "3.000e+00", as pandas and NumPy write a cell. Nothing for any other text, even "3".
std::optional<std::string> without_zero_decimals(std::string_view word) {
  constexpr double far_outside_any_map = 1e15;
  if (text::to_integer(word)) return std::nullopt;
  const auto number = text::to_number(word);
  if (!number || *number != std::floor(*number) || std::abs(*number) > far_outside_any_map) return std::nullopt;
  return std::to_string(static_cast<std::int64_t>(*number));
}

std::string plain_number(std::string_view word) { return without_zero_decimals(word).value_or(std::string(word)); }

}  // namespace

void QueryParser::keep_fractions() {
  require_positions(coordinates_.reading());
  keeps_fractions_ = true;
}

void QueryParser::parse(const text::TextLine& line, std::vector<QueryEntry>& entries) {
  const QueryWords words = query_words(line.text);
  if (sets_aside(line, words)) return;
  is_under_title_ = false;
  if (!std::exchange(has_begun_, true) && title_line_ > heading_line_ && !scenario_.has_version())
    warn(title_line_, ErrorCode::ambiguous,
         fmt::format("this line names no {}, so it was passed over as a title",
                     reads_points() ? "point" : "start and goal"));
  for (const std::size_t row : std::exchange(empty_rows_, {}))
    entries.push_back({.error = Diagnostic{ErrorCode::malformed, "every field of this row is empty", {}, name_, row}});
  entries.push_back(entry_for(line, words));
}

bool QueryParser::sets_aside(const text::TextLine& line, const QueryWords& words) {
  const std::string_view written = text::trim(line.text);
  if (words.empty() && !text::contains(written, '-')) {  // Dashes may stand for missing numbers.
    if (has_fields_for(holds_, line.text) && !is_under_title_) empty_rows_.push_back(line.number);
    return true;
  }
  if (written.starts_with("```") || (!reads_points() && scenario_.take_version(words))) return true;
  if (is_query_comment(written, words, holds_)) {
    if (reads_points()) warn_if_like_a_row(line);
    take_comment({written.substr(1), line.number});
    return true;
  }
  const bool awaits_heading = !has_begun_ && (!columns_ || heading_is_comment_ || columns_->names == AxisNames::none);
  if (!awaits_heading || !take_title_or_heading(line, words)) return false;
  empty_rows_.clear();  // They were above the table.
  return true;
}

QueryEntry QueryParser::entry_for(const text::TextLine& line, const QueryWords& words) {
  const auto scenario_line = may_be_scenario() ? scenario_.parse(line.text, words) : std::nullopt;
  if (!scenario_line && columns_ && !std::exchange(has_obeyed_heading_, true)) obey_heading();
  QueryEntry entry;
  try {
    if (scenario_line) {
      read_scenario_line(*scenario_line, line.number, entry);
    } else {
      const QueryWords numbers = require_numbers_in(line.text, words);
      entry.start_position = place_at(numbers[0], numbers[1], line.number);
      if (!reads_points()) entry.goal_position = place_at(numbers[2], numbers[3], line.number);
    }
    entry.start = coordinates_.cell_holding(entry.start_position);
    entry.goal = coordinates_.cell_holding(entry.goal_position);
  } catch (const Error& error) {
    entry.error = text::located(error, name_, line.number);
  }
  entry.diagnostics = std::exchange(warnings_, {});
  return entry;
}

// NumPy writes its heading as a comment.
void QueryParser::take_comment(const text::TextLine& line) {
  if (has_begun_ || (columns_ && !heading_is_comment_)) return;
  const auto columns = query_heading_in(line.text, holds_).columns;
  if (!columns || columns->names == AxisNames::none) return;
  columns_ = columns;
  heading_line_ = line.number;
  heading_is_comment_ = true;
  heading_may_be_sentence_ = true;
}

bool QueryParser::take_title_or_heading(const text::TextLine& line, const QueryWords& words) {
  const QueryHeading heading = query_heading_in(line.text, holds_);
  if (heading.columns) {
    columns_ = heading.columns;
    heading_line_ = line.number;
    heading_is_comment_ = false;
    const bool is_like_a_title =
        heading.columns->delimiter == '\0' && text::contains(line.text, '(');  // "Depots (x, y)"
    heading_may_be_sentence_ = reads_points() ? is_like_a_title : heading.columns->names == AxisNames::none;
    is_under_title_ = false;
    return true;
  }
  const bool follows_heading = columns_ && !heading_is_comment_;
  const bool is_title =
      reads_points() ? is_title_of_points(line.text, words, coordinates_.reading()) : is_title_of_queries(words);
  if (follows_heading || !is_title) return false;
  if (reads_points() && heading.partial_names != AxisNames::none)
    text::refuse({ErrorCode::ambiguous,
                  "the heading does not name just one point, as 'name,row,col' or 'id,x,y' would",
                  {},
                  name_,
                  line.number});
  title_line_ = line.number;
  is_under_title_ = text::words_of(line.text, ",;\t").size() < count_of_numbers(holds_);  // Or it names the columns.
  const bool is_read_across_first = coordinates_.axes() != Axes::row_col;
  if (heading.partial_names == AxisNames::none || heading.begins_across == is_read_across_first) return true;
  const Remedy remedy = heading.begins_across ? Remedy{.option = "xy", .purpose = "if each line is x, y, x, y"}
                                              : Remedy{.option = coordinates_.axes() == Axes::xy ? "xy" : "world",
                                                       .purpose = "if each line is row, column, row, column",
                                                       .leave_out = true};
  text::refuse({ErrorCode::ambiguous,
                "the heading does not name one start and one goal, as 'x1,y1,x2,y2' would",
                {remedy},
                name_,
                line.number});
}

void QueryParser::obey_heading() {
  if (!columns_ || columns_->names != AxisNames::xy || coordinates_.axes() != Axes::row_col) return;
  if (coordinates_.reading().world)
    text::refuse({ErrorCode::ambiguous,
                  "the heading names x and y, which on this map may be places in the world or cells",
                  {{.option = "world", .purpose = "for places"}, {.option = "xy", .purpose = "for cells"}},
                  name_,
                  heading_line_});
  warn(heading_line_, ErrorCode::ambiguous, "the heading's x was taken as the column, and its y as the row",
       {{.option = "xy", .purpose = "to have the answers in that order too"}});
}

// A table of many numbers looks like a scenario, so its heading has the last word.
bool QueryParser::may_be_scenario() const {
  constexpr std::array<std::size_t, 4> scenario_columns{4, 5, 6, 7};
  constexpr std::size_t scenario_count = 9;
  if (reads_points()) return false;
  if (!columns_ || scenario_.has_version()) return true;
  return columns_->names != AxisNames::row_col && columns_->count == scenario_count &&
         std::ranges::equal(columns_->of_numbers, scenario_columns);
}

void QueryParser::read_scenario_line(const ScenarioLine& numbers, std::size_t line, QueryEntry& entry) {
  const grid::Map& map = coordinates_.reading().map;
  const std::int64_t width = text::to_integer(plain_number(numbers.width)).value_or(0);
  const std::int64_t height = text::to_integer(plain_number(numbers.height)).value_or(0);
  const bool is_for_another_map = !numbers.width.empty() && (width != map.cols() || height != map.rows());
  if (is_for_another_map && !std::exchange(has_warned_of_size_, true))
    warn(line, ErrorCode::mismatch,
         fmt::format("the scenario is for a map {} wide and {} high, but this one is {} wide and {} high", width,
                     height, map.cols(), map.rows()));
  entry.start_position =
      cell_in_row_and_column(coordinates_, plain_number(numbers.start_y), plain_number(numbers.start_x));
  entry.goal_position =
      cell_in_row_and_column(coordinates_, plain_number(numbers.goal_y), plain_number(numbers.goal_x));
  if (costs_apply_) entry.expected = text::to_number(numbers.least_cost);
}

QueryWords QueryParser::require_numbers_in(std::string_view line, const QueryWords& words) {
  if (auto numbers = numbers_in(line, words)) return *std::move(numbers);
  if (const auto before = before_closing_comment(line))
    if (auto numbers = numbers_in(*before, query_words(*before))) return *std::move(numbers);

  const std::string found = text::quote(text::trim(line));
  for (const std::string_view word : (columns_ ? columns_->numbers_in(line) : std::nullopt).value_or(QueryWords{})) {
    if (text::has_thousands_marks(word, ',') && text::to_number(word))
      throw Error(ErrorCode::ambiguous, fmt::format("the comma in {} may mark decimals or thousands: write a point for "
                                                    "decimals, and nothing for thousands",
                                                    text::quote(word)));
  }
  if (!columns_ && may_have_decimal_commas(line))
    throw Error(ErrorCode::malformed,
                fmt::format("expected {} numbers, but found {}; decimal commas need a heading, such as '{}'",
                            count_of_numbers(holds_), found, reads_points() ? "x;y" : "x1;y1;x2;y2"));
  if (columns_)
    throw Error(ErrorCode::malformed,
                fmt::format("expected the {} columns of line {}, with numbers for {}, but found {}", columns_->count,
                            heading_line_, reads_points() ? "the point" : "the start and the goal", found));
  if (!reads_points())
    throw Error(ErrorCode::malformed,
                "expected two cells, such as '0,0 4,7', or a line of a scenario, but found " + found);
  const bool has_other_columns = words.size() > count_of_numbers(holds_);
  throw Error(
      ErrorCode::malformed,
      fmt::format("expected one point, such as '4,7', but found {}{}", found,
                  has_other_columns ? "; other columns need a heading, such as 'name,row,col' or 'id,x,y'" : ""));
}

std::optional<QueryWords> QueryParser::numbers_in(std::string_view line, const QueryWords& words) {
  const auto are_the_numbers = [&](const QueryWords& found) {
    return found.size() == count_of_numbers(holds_) && std::ranges::all_of(found, is_query_number);
  };
  const bool lacks_a_field =
      keeps_fractions_ && may_have_decimal_commas(line) && text::words_of(line, ";").size() == 3;  // "1,5;2;3"
  if (!columns_ && lacks_a_field) return std::nullopt;
  if (!columns_) return are_the_numbers(words) ? std::optional(words) : std::nullopt;
  if (auto numbers = columns_->numbers_in(line); numbers && are_the_numbers(*numbers)) {
    if (reads_points()) heading_may_be_sentence_ = false;  // So a later line with fewer columns has lost one.
    return numbers;
  }
  if (may_have_only_numbers(line) && are_the_numbers(words)) return columns_->in_order(words);
  return std::nullopt;
}

// Whether a line that does not have the heading's columns may be read as if there were only the places' own.
bool QueryParser::may_have_only_numbers(std::string_view line) const {
  if (!columns_) return true;
  const char delimiter = columns_->delimiter;
  const bool may_have_decimal_comma = (delimiter == ';' || delimiter == '\t') && text::contains(line, delimiter);
  if (reads_points() && may_have_decimal_comma && text::contains(line, ',')) return false;  // "1,5;" lacks a number.
  return columns_->count == count_of_numbers(holds_) || heading_may_be_sentence_;
}

// The heading's names for the two numbers overrule the axes, but only the axes can say that they are in the world.
grid::Position QueryParser::place_at(std::string_view first, std::string_view second, std::size_t line) {
  const AxisNames names = columns_ ? columns_->names : AxisNames::none;
  const Axes axes = coordinates_.axes();
  if (axes == Axes::world && names != AxisNames::row_col)
    return keeps_fractions_ ? position_written_as(coordinates_, first, second)
                            : grid::Position(cell_written_as(coordinates_, first, second));

  const bool may_be_in_world = coordinates_.reading().world && names != AxisNames::row_col;
  const bool has_decimals = keeps_fractions_
                                ? axes != Axes::xy && !(text::to_integer(first) && text::to_integer(second))
                                : without_zero_decimals(first) && without_zero_decimals(second);
  if (may_be_in_world && has_decimals && !std::exchange(has_warned_of_decimals_, true)) {
    Diagnostic doubt = doubt_of_decimals();
    warn(line, doubt.code, std::move(doubt.cause), std::move(doubt.remedies));
  }
  const bool is_across_first = names == AxisNames::none ? axes == Axes::xy : names == AxisNames::xy;
  if (is_across_first) std::swap(first, second);
  try {
    const grid::Position place =
        keeps_fractions_
            ? position_in_row_and_column(coordinates_, first, second)
            : grid::Position(cell_in_row_and_column(coordinates_, plain_number(first), plain_number(second)));
    if (!has_warned_of_move_)
      warn_if_moved(coordinates_.cell_holding({*text::to_number(first), *text::to_number(second)}), line);
    return place;
  } catch (const Error& error) {
    if (names == AxisNames::none) throw;
    throw Error(error.diagnostic().code, error.diagnostic().cause);  // No option would change what the heading says.
  }
}

// Under "id,row,col", the line "#1,4,7" may be a point called #1. Only the first such line is told of.
void QueryParser::warn_if_like_a_row(const text::TextLine& comment) {
  if (!columns_ || heading_is_comment_ || has_warned_of_comment_) return;
  const auto numbers = columns_->numbers_in(comment.text);
  if (!numbers || !std::ranges::all_of(*numbers, is_query_number)) return;
  has_warned_of_comment_ = true;
  warn(comment.number, ErrorCode::ambiguous,
       "this line begins with #, so it and any like it were passed over as comments; if that begins a name, quote it");
}

// On a picture, a gap stands for each place outside the maze. Only the first such place is told of.
void QueryParser::warn_if_moved(grid::Cell place, std::size_t line) {
  std::optional<Diagnostic> moved =
      warning_if_moved(coordinates_.reading(), reads_points() ? "a point" : "an end", place);
  if (!moved) return;
  has_warned_of_move_ = true;
  warn(line, moved->code, moved->cause + "; any later ones are moved too", std::move(moved->remedies));
}

void QueryParser::warn(std::size_t line, ErrorCode code, std::string cause, std::vector<Remedy> remedies) {
  warnings_.push_back({code, std::move(cause), std::move(remedies), name_, line});
}

}  // namespace fewest::io
