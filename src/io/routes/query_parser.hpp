// Makes an entry of each line of a file of queries, so that the answers line up with the questions.
//
// The only lines without one are empty lines, comments, Markdown's fences, a scenario's version, and the titles and the
// heading before the first query. A row of empty fields has one, unless it is above or below the table.
//
// A file of points is the same with one place on each line, which is the entry's start. It is never a scenario. Two
// numbers are more easily mistaken for a title or for other columns than four are, so it gets less benefit of the
// doubt.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fewest/io/queries.hpp>

#include "io/moving_ai/scenario.hpp"
#include "io/routes/query_heading.hpp"
#include "text/lines.hpp"

namespace fewest::io {

class QueryParser {
 public:
  // The name is the input's, for messages. `costs_apply` says whether a scenario's costs are to be expected.
  QueryParser(std::string name, const Coordinates& coordinates, bool costs_apply)
      : name_(std::move(name)), coordinates_(coordinates), costs_apply_(costs_apply) {}

  static QueryParser of_points(std::string name, const Coordinates& coordinates) {
    QueryParser parser(std::move(name), coordinates, false);
    parser.holds_ = LineHolds::point;
    return parser;
  }

  // Lets places have fractions of a cell. Throws Error if the map has none.
  void keep_fractions();

  // Adds to the entries. Throws Error only for a heading that leaves the meaning of every line in doubt.
  void parse(const text::TextLine& line, std::vector<QueryEntry>& entries);

  // The warnings that no entry has carried yet.
  [[nodiscard]] const std::vector<Diagnostic>& waiting_warnings() const { return warnings_; }

 private:
  [[nodiscard]] bool reads_points() const { return holds_ == LineHolds::point; }

  bool sets_aside(const text::TextLine& line, const QueryWords& words);
  QueryEntry entry_for(const text::TextLine& line, const QueryWords& words);

  void take_comment(const text::TextLine& line);
  bool take_title_or_heading(const text::TextLine& line, const QueryWords& words);  // False if the line can be neither.
  void obey_heading();
  [[nodiscard]] bool may_be_scenario() const;

  void read_scenario_line(const ScenarioLine& numbers, std::size_t line, QueryEntry& entry);
  QueryWords require_numbers_in(std::string_view line, const QueryWords& words);
  std::optional<QueryWords> numbers_in(std::string_view line, const QueryWords& words);
  [[nodiscard]] bool may_have_only_numbers(std::string_view line) const;
  grid::Position place_at(std::string_view first, std::string_view second, std::size_t line);

  void warn_if_like_a_row(const text::TextLine& comment);
  void warn_if_moved(grid::Cell place, std::size_t line);
  void warn(std::size_t line, ErrorCode code, std::string cause, std::vector<Remedy> remedies = {});

  std::string name_;
  Coordinates coordinates_;
  bool costs_apply_;
  bool keeps_fractions_ = false;
  LineHolds holds_ = LineHolds::query;
  ScenarioParser scenario_;

  std::optional<QueryColumns> columns_;  // From the heading.
  std::size_t heading_line_ = 0;
  bool heading_is_comment_ = false;
  bool heading_may_be_sentence_ = false;  // Its other words are then not columns.
  std::size_t title_line_ = 0;            // The last that was passed over.

  std::vector<std::size_t> empty_rows_;  // Their lines. A spreadsheet may end with many, which are no queries.

  bool is_under_title_ = false;  // An empty row there is only a spreadsheet's spacing.
  bool has_begun_ = false;       // A line has had an entry.
  bool has_obeyed_heading_ = false;
  bool has_warned_of_size_ = false;
  bool has_warned_of_decimals_ = false;
  bool has_warned_of_comment_ = false;
  bool has_warned_of_move_ = false;
  std::vector<Diagnostic> warnings_;  // They wait for the next entry to carry them.
};

}  // namespace fewest::io
