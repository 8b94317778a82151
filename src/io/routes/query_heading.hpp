// The heading of a file of queries, which says where in each line the start and the goal are; or of a
// file of points, which says where the one place is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace fewest::io {

using QueryWords = std::vector<std::string_view>;

// The words of a line, without the brackets, quotes, arrows and separators round them.
QueryWords query_words(std::string_view line);

// What each line of a file holds.
enum class LineHolds : std::uint8_t { query, point };

constexpr std::size_t count_of_numbers(LineHolds holds) { return holds == LineHolds::query ? 4 : 2; }

// What a heading calls the two numbers of a place.
enum class AxisNames : std::uint8_t { none, row_col, xy };

struct QueryColumns {
  char delimiter = '\0';  // Between the fields; or none, if the columns are the query_words().
  std::size_t count = 0;
  // The columns of the start's two numbers and then the goal's, or of a point's: row before column, and x before y.
  std::vector<std::size_t> of_numbers{};
  AxisNames names = AxisNames::none;

  // Those numbers as they are written. Nothing if the line does not have the heading's columns.
  [[nodiscard]] std::optional<QueryWords> numbers_in(std::string_view line) const;

  // The same from a line that has only those.
  [[nodiscard]] QueryWords in_order(const QueryWords& written) const;
};

struct QueryHeading {
  std::optional<QueryColumns> columns{};  // If it names just one start and one goal, or just one point.
  // Otherwise, how it names the axes, if it has two or more such names, and whether the first of them is x or a column.
  AxisNames partial_names = AxisNames::none;
  bool begins_across = false;
};

// Understands names such as "x1", "start_row", "Goal Y", "sx" and "from", in any order and among any others.
QueryHeading query_heading_in(std::string_view line, LineHolds holds);

}  // namespace fewest::io
